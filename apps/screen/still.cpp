#include "screen/still.hpp"

#include <cmath>

#include "screen/patterns.hpp"
#include "screen/shape_mesh.hpp"
#include "viewer/exhibit.hpp"

namespace sinew {
namespace {

Vec3 linear_color(std::uint32_t color) {
  const auto channel = [color](int shift) {
    const float value = static_cast<float>(color >> shift & 0xffU) / 255;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  };
  return {channel(16), channel(8), channel(0)};
}

std::array<float, 4> sizes_of(const Shape& shape) {
  const auto list = [](Vec3 first, float last = 0) { return std::array{first.x, first.y, first.z, last}; };
  if (const Sphere* sphere = shape.sphere()) return {sphere->radius};
  if (const Capsule* capsule = shape.capsule()) return {capsule->radius, capsule->half_height};
  if (const Cylinder* cylinder = shape.cylinder()) return {cylinder->radius, cylinder->half_height};
  if (const Box* box = shape.box()) return list(box->half_extents);
  if (const Plane* plane = shape.plane()) return list(plane->normal, plane->offset);
  return list(shape.scale());
}

const void* shared_part_of(const Shape& shape) {
  if (shape.hull() != nullptr) return shape.hull();
  if (shape.mesh() != nullptr) return shape.mesh();
  return shape.height_field();
}

bool is_moving_outline(DebugItem item) {
  return item == DebugItem::kinematic_shape || item == DebugItem::dynamic_shape || item == DebugItem::sleeping_shape ||
         item == DebugItem::particle || item == DebugItem::particle_link || item == DebugItem::joint;
}

}  // namespace

void Still::take(Scene& scene, const LuaFrame& frame) {
  frame_ = frame;
  items_.clear();
  colors_.clear();
  materials_.clear();
  figure_materials_.clear();
  matrices_.clear();
  morph_weights_.clear();
  add_instances(scene);
  for (const LuaFigure& figure : frame.figures) add_figure(scene, figure);
  drop_unused();

  outlines_ = {};
  if (frame.outlines != LuaOutlines::none) outlines_.add_world(scene.world(), &is_moving_outline);
  moving_line_count_ = outlines_.lines.size();
  const auto is_fixed = [](DebugItem item) { return item == DebugItem::static_shape || item == DebugItem::sensor; };
  if (frame.outlines == LuaOutlines::all) outlines_.add_world(scene.world(), is_fixed);
}

void Still::add_instances(Scene& scene) {
  std::multimap<std::uint32_t, const LuaTint*> tints;
  for (const LuaTint& tint : frame_.tints) tints.emplace(tint.instance.index, &tint);

  for (const DrawItem& item : scene.draw_items()) {
    if (Kept& kept = keep({item.mesh, {}, {}, false}); !kept.resource) {
      for (const PrefabPart& part : or_throw(scene.instance(item.instance)).prefab->parts) {
        if (part.mesh.get() == item.mesh) kept.resource = part.mesh;
      }
    }
    items_.push_back({item.mesh, copy_of(*item.material), item.world, copy_of(item.skin_matrices),
                      morph_weights_.emplace_back(item.morph_weights.begin(), item.morph_weights.end())});
    Vec3 color{1, 1, 1};
    for (auto [entry, end] = tints.equal_range(item.instance.index); entry != end; ++entry) {
      const LuaTint& tint = *entry->second;
      if (!tint.material || tint.material == item.material->name) color = linear_color(tint.color);
    }
    colors_.push_back(to_vec4(color, 1));
  }
}

void Still::add_figure(const Scene& scene, const LuaFigure& figure) {
  const bool fits_texture = figure.pattern == LuaPattern::crate;
  Kept& kept = keep({shared_part_of(figure.shape), figure.shape.kind(), sizes_of(figure.shape), fits_texture});
  if (!kept.resource) kept = {make_shape_mesh(figure.shape, fits_texture), figure.shape, true};
  const Mat3x4 above = figure.node ? or_throw(scene.displayed_matrix(figure.node)) : Mat3x4{};
  items_.push_back(
      {static_cast<const Mesh*>(kept.resource.get()), material_of(figure), above * to_mat3x4(figure.local)});
  colors_.push_back(to_vec4(linear_color(figure.color), 1));
}

// The colour is a tint, so that figures which differ only in that are drawn together.
const Material* Still::material_of(const LuaFigure& figure) {
  const auto [entry, is_new] = figure_materials_.try_emplace({figure.pattern, figure.opacity});
  if (is_new) {
    std::shared_ptr<const Texture>& texture = patterns_[figure.pattern];
    if (!texture) texture = make_pattern(figure.pattern);
    entry->second = {.base_color = {1, 1, 1, figure.opacity},
                     .base_color_texture = texture,
                     .alpha_mode = figure.opacity < 1 ? AlphaMode::blend : AlphaMode::opaque};
  }
  return &entry->second;
}

Still::Kept& Still::keep(const KeptKey& key) {
  Kept& kept = kept_[key];
  kept.is_used = true;
  return kept;
}

const Material* Still::copy_of(const Material& material) {
  if (const auto& texture = material.base_color_texture) keep({texture.get(), {}, {}, false}).resource = texture;
  return &materials_.try_emplace(&material, material).first->second;
}

std::span<const Mat3x4> Still::copy_of(std::span<const Mat3x4> matrices) {
  if (matrices.empty()) return {};
  return matrices_.try_emplace(matrices.data(), matrices.begin(), matrices.end()).first->second;
}

// Not at once, since a Renderer then has to upload everything again.
void Still::drop_unused() {
  constexpr int most_unused = 64;
  const auto is_unused = [](const auto& entry) { return !entry.second.is_used; };
  if (std::count_if(kept_.begin(), kept_.end(), is_unused) > most_unused) {
    std::erase_if(kept_, is_unused);
    ++generation_;
  }
  for (auto& [key, kept] : kept_) kept.is_used = false;
}

std::optional<Aabb> Still::bounds() const {
  std::vector<Vec3> points = vertices_of(items_);
  for (const Overlay::Line& line : std::span(outlines_.lines).first(moving_line_count_)) points.push_back(line.from);
  for (const Overlay::Dot& mark : outlines_.dots) points.push_back(mark.position);
  return bounds_of_finite(points);
}

Shot Still::shot(const OrbitCamera& camera, PixelSize size) const {
  const LuaStage& stage = frame_.stage;
  return {items_,
          [this](const DrawItem& item) { return colors_[&item - items_.data()]; },
          camera,
          {stage.floor_height, stage.tile_size, stage.to_sun, stage.shadow_radius, linear_color(stage.floor_color)},
          size};
}

}  // namespace sinew

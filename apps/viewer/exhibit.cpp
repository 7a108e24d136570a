#include "viewer/exhibit.hpp"

#include "sinew/anim/kernels.hpp"

namespace sinew {

std::vector<Vec3> vertices_of(std::span<const DrawItem> items) {
  std::vector<Vec3> vertices;
  for (const DrawItem& item : items) {
    vertices.resize(vertices.size() + item.mesh->vertex_count());
    const std::span<Vec3> added = std::span(vertices).last(item.mesh->vertex_count());
    or_throw(skin_mesh(*item.mesh, item.skin_matrices, item.morph_weights, {.positions = added}));
    for (Vec3& vertex : added) vertex = transform_point(item.world, vertex);
  }
  return vertices;
}

std::optional<Aabb> bounds_of_finite(std::span<const Vec3> vertices) {
  std::optional<Aabb> bounds;
  for (const Vec3 vertex : vertices) {
    if (is_finite(vertex)) bounds = merge(bounds.value_or(Aabb{vertex, vertex}), {vertex, vertex});
  }
  return bounds;
}

Exhibit::Exhibit(const std::shared_ptr<const Prefab>& model, float scale)
    : scene_(or_throw(Scene::create())),
      instance_(
          or_throw(scene_.create_instance({.prefab = model, .root = {.local = {.scale = {scale, scale, scale}}}}))) {
  or_throw(scene_.step(0));
}

void Exhibit::hold(int clip, float time) {
  or_throw(instance_.player->play(clip, {.time = time, .speed = 0, .mode = PlayMode::hold}));
  or_throw(scene_.step(2 * SceneDef().tick_length));  // What is shown lies between the last two ticks.
}

std::span<const DrawItem> Exhibit::draw_items() {
  return model().parts.empty() ? bones_.draw_items(scene_, instance_) : scene_.draw_items();
}

Aabb Exhibit::bounds() { return bounds_of_finite(vertices_of(draw_items())).value_or(Aabb{}); }

Aabb Exhibit::bounds_through(int clip) {
  constexpr int intervals = 11;
  hold(clip, 0);
  Aabb all = bounds();
  for (int sample = 1; sample <= intervals; ++sample) {
    hold(clip, model().clips[clip]->duration() * sample / intervals);
    all = merge(all, bounds());
  }
  return all;
}

}  // namespace sinew

#include "viewer/bone_figure.hpp"

#include "sinew/geometry/aabb.hpp"
#include "viewer/failure.hpp"

namespace sinew {
namespace {

/// From y = `bottom` to y = 1, with a radius of 1 at y = `waist`.
std::shared_ptr<const Mesh> make_octahedron(float bottom, float waist) {
  return or_throw(Mesh::create(
      {.positions = {{0, 1, 0}, {0, bottom, 0}, {1, waist, 0}, {0, waist, -1}, {-1, waist, 0}, {0, waist, 1}},
       .indices = {0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 2, 1, 3, 2, 1, 4, 3, 1, 5, 4, 1, 2, 5}}));
}

}  // namespace

BoneFigure::BoneFigure() : bead_(make_octahedron(-1, 0)), spindle_(make_octahedron(0, 0.2F)) {}

std::span<const DrawItem> BoneFigure::draw_items(const Scene& scene, const Instance& instance) {
  const std::vector<PrefabNode>& nodes = instance.prefab->nodes;
  std::vector<Vec3> points;
  for (const NodeId node : instance.nodes) points.push_back(translation_of(or_throw(scene.displayed_matrix(node))));
  if (points.empty()) points.emplace_back();

  Aabb bounds{points.front(), points.front()};
  for (const Vec3 point : points) bounds = merge(bounds, {point, point});
  const float size = distance(bounds.lower, bounds.upper);
  const float radius = size > 0 ? size / 130 : 0.1F;

  items_.clear();
  const auto add = [this](const Mesh& mesh, const Material& material, const Transform& transform) {
    items_.push_back({.mesh = &mesh, .material = &material, .world = to_mat3x4(transform)});
  };
  const bool has_joints = instance.prefab->skeleton->joint_count() > 0;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const bool is_node = index < nodes.size();
    if (is_node && has_joints && nodes[index].joint < 0) continue;
    add(*bead_, bead_material_, {.translation = points[index], .scale = {radius, radius, radius}});
    if (!is_node || nodes[index].parent < 0) continue;

    const Vec3 start = points[nodes[index].parent];
    const Vec3 bone = points[index] - start;
    const float width = min(length(bone) / 6, 1.6F * radius);
    add(*spindle_, spindle_material_, {start, rotation_between(y_axis, bone), {width, length(bone), width}});
  }
  return items_;
}

}  // namespace sinew

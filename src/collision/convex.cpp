#include "collision/convex.hpp"

#include "collision/pairs.hpp"
#include "geometry/hull_data.hpp"

namespace sinew {
namespace {

/// On a hull with more vertices, it is quicker to climb along edges from the best of a few.
constexpr int max_scanned_vertices = 48;
constexpr int starting_vertices = 16;

Vec3 cylinder_support(Vec3 half_extents, Vec3 direction) {
  const Vec3 rim = normalize(Vec3{direction.x, 0, direction.z}, x_axis) * half_extents.x;
  return {rim.x, half_extents.y * sign_of(direction.y), rim.z};
}

}  // namespace

Convex convex_of(const Shape& shape) {
  const auto of_extents = [](CoreKind core, Vec3 half) { return Convex{core, 0, max_component(half), half}; };
  if (const ConvexHull* hull = shape.hull()) {
    const HullData& data = data_of(*hull);
    return {CoreKind::hull, 0, 0.5F * max_component(data.box.upper - data.box.lower), {}, &data};
  }
  if (const Box* box = shape.box()) return of_extents(CoreKind::box, box->half_extents);
  if (const Cylinder* cylinder = shape.cylinder()) {
    return of_extents(CoreKind::cylinder, {cylinder->radius, cylinder->half_height, cylinder->radius});
  }
  if (const Capsule* capsule = shape.capsule()) {
    return {CoreKind::segment, capsule->radius, capsule->half_height, y_axis * capsule->half_height};
  }
  return {CoreKind::point, shape.sphere() != nullptr ? shape.sphere()->radius : 0};
}

Convex convex_of(const Vec3 (&corners)[3]) {
  const auto& [a, b, c] = corners;
  return {CoreKind::triangle, 0, 0.5F * max_component(max(a, max(b, c)) - min(a, min(b, c))), {}, nullptr, {a, b, c}};
}

int farthest_vertex(const HullData& hull, Vec3 direction) {
  const int count = static_cast<int>(hull.points.size());
  if (count <= max_scanned_vertices) return support_vertex(hull, direction);

  int best = 0;
  float farthest = dot(hull.points[0], direction);
  const auto offer = [&](int vertex) {
    const float reach = dot(hull.points[vertex], direction);
    best = reach > farthest ? vertex : best;
    farthest = max(reach, farthest);
  };
  for (int start = 1; start < starting_vertices; ++start) offer(start * count / starting_vertices);
  for (int from = -1; from != best;) {
    from = best;
    for (const int neighbor : hull.neighbors_of(from)) offer(neighbor);
  }
  return best;
}

Vec3 core_support(const Convex& convex, Vec3 direction) {
  switch (convex.core) {
    case CoreKind::point:
      return {};
    case CoreKind::segment:
    case CoreKind::box:
      return farthest_corner(convex.half_extents, direction);
    case CoreKind::cylinder:
      return cylinder_support(convex.half_extents, direction);
    case CoreKind::hull:
      return convex.hull->points[farthest_vertex(*convex.hull, direction)];
    case CoreKind::triangle:
      break;
  }
  const auto& [a, b, c] = convex.corners;
  return convex.corners[largest_axis({0, dot(b - a, direction), dot(c - a, direction)})];
}

Vec3 middle_of(const Convex& convex) {
  if (convex.core == CoreKind::hull) return convex.hull->solid.center;
  return convex.core == CoreKind::triangle ? (convex.corners[0] + convex.corners[1] + convex.corners[2]) / 3 : Vec3{};
}

}  // namespace sinew

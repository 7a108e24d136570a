#include "sinew/geometry/aabb.hpp"

#include "geometry/hull_data.hpp"
#include "geometry/triangle_bounds.hpp"

namespace sinew {
namespace {

Aabb around(Vec3 center, Vec3 half_extents) { return {center - half_extents, center + half_extents}; }

Vec3 rotated_half_extents(Vec3 half_extents, Quat rotation) {
  const Mat3 axes = to_mat3(rotation);
  return Mat3{{abs(axes.columns[0]), abs(axes.columns[1]), abs(axes.columns[2])}} * half_extents;
}

Vec3 cylinder_half_extents(const Cylinder& cylinder, Quat rotation) {
  const Vec3 axis = rotate(rotation, y_axis), squares = axis * axis;
  const Vec3 rim{sqrt(squares.y + squares.z), sqrt(squares.z + squares.x), sqrt(squares.x + squares.y)};
  return abs(axis) * cylinder.half_height + rim * cylinder.radius;
}

// Several vertices at a time, in a form that the compiler turns into vector code.
std::pair<float, float> shadow_of(const HullData& hull, Vec3 direction) {
  constexpr std::size_t width = 4;
  const float *x = hull.rows[0].data(), *y = hull.rows[1].data(), *z = hull.rows[2].data();
  const auto reach = [&](std::size_t i) { return direction.x * x[i] + direction.y * y[i] + direction.z * z[i]; };
  float lowest[width], highest[width];
  for (std::size_t lane = 0; lane < width; ++lane) lowest[lane] = highest[lane] = reach(lane);
  for (std::size_t first = width; first < hull.points.size(); first += width) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < width; ++lane) {
      lowest[lane] = min(lowest[lane], reach(first + lane));
      highest[lane] = max(highest[lane], reach(first + lane));
    }
  }
  return {min(min(lowest[0], lowest[1]), min(lowest[2], lowest[3])),
          max(max(highest[0], highest[1]), max(highest[2], highest[3]))};
}

Aabb hull_bounds(const HullData& hull, const RigidTransform& transform) {
  const Mat3 rows = transpose(to_mat3(transform.rotation));
  Aabb box{transform.position, transform.position};
  for (int axis = 0; axis < 3; ++axis) {
    const auto [lowest, highest] = shadow_of(hull, rows.columns[axis]);
    box.lower[axis] += lowest;
    box.upper[axis] += highest;
  }
  return box;
}

Aabb plane_bounds(const Plane& plane, const RigidTransform& transform) {
  const Vec3 normal = transform_direction(transform, plane.normal);
  const Vec3 on_plane = transform_point(transform, plane.normal * plane.offset);
  Aabb bounds = expand({}, endless_extent);
  for (int axis = 0; axis < 3; ++axis) {
    const bool faces_squarely = normal[(axis + 1) % 3] == 0 && normal[(axis + 2) % 3] == 0;
    if (faces_squarely) (normal[axis] > 0 ? bounds.upper : bounds.lower)[axis] = on_plane[axis];
  }
  return bounds;
}

}  // namespace

Aabb transform_bounds(const RigidTransform& transform, const Aabb& box) {
  if (transform.rotation == Quat{}) return {box.lower + transform.position, box.upper + transform.position};
  return around(transform_point(transform, center_of(box)),
                rotated_half_extents(half_extents_of(box), transform.rotation));
}

Aabb bounds_of(const Shape& shape, const RigidTransform& transform) {
  if (const Box* box = shape.box()) {
    return around(transform.position, rotated_half_extents(box->half_extents, transform.rotation));
  }
  if (const Capsule* capsule = shape.capsule()) {
    const Vec3 tip = transform_direction(transform, {0, capsule->half_height, 0});
    return expand(around(transform.position, abs(tip)), capsule->radius);
  }
  if (const Sphere* sphere = shape.sphere()) return expand(around(transform.position, {}), sphere->radius);
  if (const ConvexHull* hull = shape.hull()) return hull_bounds(data_of(*hull), transform);
  if (const Cylinder* cylinder = shape.cylinder()) {
    return around(transform.position, cylinder_half_extents(*cylinder, transform.rotation));
  }
  if (shape.has_triangles()) return transform_bounds(transform, triangle_bounds(shape));
  return plane_bounds(*shape.plane(), transform);
}

}  // namespace sinew

#include "sinew/geometry/aabb.hpp"

namespace sinew {
namespace {

Aabb around(Vec3 center, Vec3 half_extents) { return {center - half_extents, center + half_extents}; }

Vec3 rotated_half_extents(Vec3 half_extents, Quat rotation) {
  const Mat3 axes = to_mat3(rotation);
  return Mat3{{abs(axes.columns[0]), abs(axes.columns[1]), abs(axes.columns[2])}} * half_extents;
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

Aabb bounds_of(const Shape& shape, const RigidTransform& transform) {
  if (const Box* box = shape.box()) {
    return around(transform.position, rotated_half_extents(box->half_extents, transform.rotation));
  }
  if (const Capsule* capsule = shape.capsule()) {
    const Vec3 tip = transform_direction(transform, {0, capsule->half_height, 0});
    return expand(around(transform.position, abs(tip)), capsule->radius);
  }
  if (const Sphere* sphere = shape.sphere()) return expand(around(transform.position, {}), sphere->radius);
  return plane_bounds(*shape.plane(), transform);
}

}  // namespace sinew

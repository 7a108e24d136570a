#include "core/errors.hpp"
#include "geometry/frames.hpp"
#include "geometry/point_cloud.hpp"
#include "geometry/ray_interval.hpp"
#include "sinew/geometry/bounding_volumes.hpp"

namespace sinew {
namespace {

Aabb own_box(const Obb& box) { return {-box.half_extents, box.half_extents}; }

}  // namespace

Result<Aabb> fit_aabb(std::span<const Vec3> points) {
  SINEW_TRY(check_points(points, "a bounding box"));
  return box_around(points);
}

bool contains_point(const Aabb& box, Vec3 point) { return contains(box, {point, point}); }
bool contains_point(const Obb& box, Vec3 point) {
  return contains_point(own_box(box), point_in_frame(box.frame, point));
}

std::optional<float> entry_fraction(const Aabb& box, const Ray& ray) {
  RayInterval interval(ray);
  for (int axis = 0; axis < 3; ++axis) interval.keep_between(Mat3{}.columns[axis], box.lower[axis], box.upper[axis]);
  return interval.entry();
}

std::optional<float> entry_fraction(const Obb& box, const Ray& ray) {
  return entry_fraction(own_box(box), ray_in_frame(box.frame, ray));
}

Obb transform_bounds(const RigidTransform& transform, const Obb& box) {
  return {transform * box.frame, box.half_extents};
}

Aabb to_aabb(const Obb& box) { return transform_bounds(box.frame, own_box(box)); }

// The fifteen separating axes of Gottschalk, Lin and Manocha, "OBBTree", 1996, in the space of `a`.
bool overlaps(const Obb& a, const Obb& b) {
  const RigidTransform placement = frame_in_frame(a.frame, b.frame);
  const Mat3 axes = to_mat3(placement.rotation), to_b = transpose(axes);
  const auto separates = [&](Vec3 axis) {
    const float reach = dot(a.half_extents, abs(axis)) + dot(b.half_extents, abs(to_b * axis));
    return !(abs(dot(placement.position, axis)) <= reach);
  };
  // Both boxes are measured along the very same vector, so the noise that parallel edges give is a fair axis too.
  for (int i = 0; i < 3; ++i) {
    if (separates(Mat3{}.columns[i]) || separates(axes.columns[i])) return false;
  }
  for (const Vec3 edge_of_a : {x_axis, y_axis, z_axis}) {
    for (const Vec3 edge_of_b : axes.columns) {
      if (separates(cross(edge_of_a, edge_of_b))) return false;
    }
  }
  return true;
}

}  // namespace sinew

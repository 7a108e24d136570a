// Klosowski and others, "Efficient Collision Detection Using Bounding Volume Hierarchies of k-DOPs", 1998. With four
// slabs there is one fact to use: the axes sum to zero. So four numbers are the projections of a point if and only if
// they sum to zero too, which makes the overlap test and the reach in any direction exact.
#include <limits>

#include "core/errors.hpp"
#include "geometry/point_cloud.hpp"
#include "geometry/ray_interval.hpp"
#include "sinew/geometry/bounding_volumes.hpp"

namespace sinew {
namespace {

Dop8 dop_at(Vec3 point) {
  Dop8 dop;
  for (int i = 0; i < 4; ++i) dop.lower[i] = dop.upper[i] = dot(dop8_axes[i], point);
  return dop;
}

/// The most that dot(direction, point) can be. Every way of writing the direction as a sum of the axes gives a bound,
/// and by the duality of linear programs the best, which leaves one axis out, is reached.
float reach_of(const Dop8& dop, Vec3 direction) {
  float least = std::numeric_limits<float>::max();
  for (const Vec3 left_out : dop8_axes) {
    float bound = 0;
    for (int i = 0; i < 4; ++i) {
      const float weight = dot(dop8_axes[i] - left_out, direction) / 4;
      bound += weight * (weight > 0 ? dop.upper[i] : dop.lower[i]);
    }
    least = min(least, bound);
  }
  return least;
}

}  // namespace

Result<Dop8> fit_dop8(std::span<const Vec3> points) {
  SINEW_TRY(check_points(points, "an 8-DOP"));
  Dop8 dop = dop_at(points[0]);
  for (const Vec3 point : points) dop = merge(dop, dop_at(point));
  return dop;
}

Dop8 merge(const Dop8& a, const Dop8& b) {
  Dop8 both;
  for (int i = 0; i < 4; ++i) {
    both.lower[i] = min(a.lower[i], b.lower[i]);
    both.upper[i] = max(a.upper[i], b.upper[i]);
  }
  return both;
}

Dop8 transform_bounds(const RigidTransform& transform, const Dop8& dop) {
  Dop8 moved;
  for (int i = 0; i < 4; ++i) {
    const Vec3 direction = rotate(inverse(transform.rotation), dop8_axes[i]);
    const float shift = dot(dop8_axes[i], transform.position);
    const float lower = shift - reach_of(dop, -direction), upper = shift + reach_of(dop, direction);
    moved.lower[i] = min(lower, upper);  // Rounding can cross the sides of a flat one.
    moved.upper[i] = max(lower, upper);
  }
  return moved;
}

bool overlaps(const Dop8& a, const Dop8& b) {
  float least_sum = 0, greatest_sum = 0, size = 0;
  for (int i = 0; i < 4; ++i) {
    const float lower = max(a.lower[i], b.lower[i]), upper = min(a.upper[i], b.upper[i]);
    if (lower > upper) return false;
    least_sum += lower;
    greatest_sum += upper;
    size += max(-lower, upper);
  }
  const float rounding = 0x1p-21F * size;
  return least_sum <= rounding && greatest_sum >= -rounding;
}

bool contains_point(const Dop8& dop, Vec3 point) { return entry_fraction(dop, {point, {}}).has_value(); }

std::optional<float> entry_fraction(const Dop8& dop, const Ray& ray) {
  RayInterval interval(ray);
  for (int i = 0; i < 4; ++i) interval.keep_between(dop8_axes[i], dop.lower[i], dop.upper[i]);
  return interval.entry();
}

Aabb to_aabb(const Dop8& dop) {
  const Vec3 lower{-reach_of(dop, -x_axis), -reach_of(dop, -y_axis), -reach_of(dop, -z_axis)};
  const Vec3 upper{reach_of(dop, x_axis), reach_of(dop, y_axis), reach_of(dop, z_axis)};
  return {min(lower, upper), max(lower, upper)};
}

}  // namespace sinew

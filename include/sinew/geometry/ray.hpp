#pragma once

#include "sinew/math/transform.hpp"

namespace sinew {

/// The segment from `origin` to `origin + displacement`. A place along it is a fraction in [0, 1].
struct Ray {
  Vec3 origin;
  Vec3 displacement;
};

inline namespace SINEW_INLINE_MATH {

constexpr bool is_finite(const Ray& ray) { return is_finite(ray.origin) && is_finite(ray.displacement); }
constexpr Vec3 point_at(const Ray& ray, float fraction) { return ray.origin + ray.displacement * fraction; }
/// Fractions mean the same places before and after.
constexpr Ray transform_ray(const RigidTransform& transform, const Ray& ray) {
  return {transform_point(transform, ray.origin), transform_direction(transform, ray.displacement)};
}

}  // namespace SINEW_INLINE_MATH
}  // namespace sinew

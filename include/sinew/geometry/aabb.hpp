#pragma once

#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// An axis-aligned bounding box. Its faces belong to it, so boxes that touch overlap.
struct Aabb {
  Vec3 lower;
  Vec3 upper;
};

/// How far the bounds of an endless shape reach. Finite, so that their centre and area are too.
inline constexpr float endless_extent = 1e12F;

inline namespace SINEW_INLINE_MATH {

constexpr bool operator==(const Aabb& a, const Aabb& b) { return a.lower == b.lower && a.upper == b.upper; }
constexpr bool is_finite(const Aabb& box) { return is_finite(box.lower) && is_finite(box.upper); }
constexpr Vec3 center_of(const Aabb& box) { return (box.lower + box.upper) * 0.5F; }
constexpr Vec3 half_extents_of(const Aabb& box) { return (box.upper - box.lower) * 0.5F; }
constexpr float surface_area(const Aabb& box) {
  const Vec3 size = box.upper - box.lower;
  return 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

/// The smallest box that holds both.
constexpr Aabb merge(const Aabb& a, const Aabb& b) { return {min(a.lower, b.lower), max(a.upper, b.upper)}; }
/// `box` with each face moved outwards by `margin`.
constexpr Aabb expand(const Aabb& box, float margin) {
  return {box.lower - Vec3{margin, margin, margin}, box.upper + Vec3{margin, margin, margin}};
}

constexpr bool overlaps(const Aabb& a, const Aabb& b) {
  return a.lower.x <= b.upper.x && b.lower.x <= a.upper.x && a.lower.y <= b.upper.y && b.lower.y <= a.upper.y &&
         a.lower.z <= b.upper.z && b.lower.z <= a.upper.z;
}
constexpr bool contains(const Aabb& outer, const Aabb& inner) {
  return outer.lower.x <= inner.lower.x && outer.lower.y <= inner.lower.y && outer.lower.z <= inner.lower.z &&
         inner.upper.x <= outer.upper.x && inner.upper.y <= outer.upper.y && inner.upper.z <= outer.upper.z;
}

}  // namespace SINEW_INLINE_MATH

/// The tightest box around `box` once that has been moved and turned.
Aabb transform_bounds(const RigidTransform& transform, const Aabb& box);

/// The tightest box around a valid `shape` placed at `transform`. A plane's reaches `endless_extent` on every side,
/// except the one that it faces squarely, if any. That of a turned mesh or height field is around its own box.
Aabb bounds_of(const Shape& shape, const RigidTransform& transform = {});

}  // namespace sinew

// Measuring a manifold, and taking it from one space to another.
#pragma once

#include "collision/manifold.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// From the space of `placed` to that of `frame`. Subtracts first, so that it is as exact far from the origin as near.
inline RigidTransform placement_in(const RigidTransform& frame, const RigidTransform& placed) {
  const Quat turn = inverse(frame.rotation);
  return {rotate(turn, placed.position - frame.position), turn * placed.rotation};
}

/// The manifold must have points.
inline int nearest_point(const Manifold& manifold) {
  int nearest = 0;
  for (int point = 1; point < manifold.point_count; ++point) {
    if (manifold.points[point].separation < manifold.points[nearest].separation) nearest = point;
  }
  return nearest;
}

inline float least_separation(const Manifold& manifold) { return manifold.points[nearest_point(manifold)].separation; }

inline Vec3 point_on_b(const Manifold& manifold, int point) {
  return manifold.points[point].offset + manifold.normal * (manifold.points[point].separation / 2);
}

inline Manifold transformed(Manifold manifold, const RigidTransform& transform) {
  manifold.normal = transform_direction(transform, manifold.normal);
  for (int point = 0; point < manifold.point_count; ++point) {
    manifold.points[point].offset = transform_point(transform, manifold.points[point].offset);
  }
  return manifold;
}

/// With A and B exchanged. Offsets keep their origin.
inline Manifold reversed(Manifold manifold) {
  manifold.normal = -manifold.normal;
  return manifold;
}

}  // namespace sinew

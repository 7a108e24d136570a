#pragma once

#include "collision/manifold.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// The contact between a convex shape and a convex shape or a plane, with points up to `margin` metres apart. Other
/// pairs have none. To be steady from frame to frame, it may miss up to 5 mm of their depth.
///
/// Nothing is checked here: shapes must be valid, transforms finite, rotations of unit length, `margin` not negative,
/// and the caller holds a StandardFloatMode. Any number of threads may call it, each with its own `cache`.
Manifold collide(const Shape& shape_a, const RigidTransform& transform_a, const Shape& shape_b,
                 const RigidTransform& transform_b, float margin, PairCache& cache);

/// The same, for a pair with no history.
inline Manifold collide(const Shape& shape_a, const RigidTransform& transform_a, const Shape& shape_b,
                        const RigidTransform& transform_b, float margin) {
  PairCache cache;
  return collide(shape_a, transform_a, shape_b, transform_b, margin, cache);
}

}  // namespace sinew

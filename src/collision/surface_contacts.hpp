#pragma once

#include "collision/manifold_set.hpp"
#include "collision/seams.hpp"

namespace sinew {

/// The contacts of a convex shape, A, with a mesh or a height field, B, as collide() gives them for two solids, but
/// with a manifold for each normal and none for a seam. `surroundings` is asked in A's space.
void collide_surface(const Shape& shape, const RigidTransform& shape_transform, const Shape& surface,
                     const RigidTransform& surface_transform, float margin, Surroundings surroundings,
                     ManifoldSet& contacts);

}  // namespace sinew

// The manifold of any two convex shapes, once its normal is known. All is in the space of A.
#pragma once

#include "collision/convex_pair.hpp"
#include "collision/manifold.hpp"

namespace sinew {

/// Gaps that differ by less than this are equally good to a simulation of shapes of this size.
inline float steady_tolerance(float size) { return min(0.001F * size, 0.0005F); }

/// Fills the manifold from the faces or edges that look along `normal`, on which the shapes' shadows are `gap` apart.
/// True if a point comes within `tolerance` of that gap, which shows that no nearby normal is better.
bool add_facing_points(const ConvexPair& pair, Vec3 normal, float gap, float margin, float tolerance,
                       Manifold& manifold);

/// Likewise, but there is always such a point: the separation's own, if need be.
void add_points_around(const ConvexPair& pair, const Separation& separation, float margin, float tolerance,
                       Manifold& manifold);

/// GJK and EPA only come close to the normal at a cylinder's curve. Where a face, or two straight edges, give one that
/// is no worse, this takes it, so that a cylinder rolls straight.
void sharpen(const ConvexPair& pair, Separation& separation);

/// B against a plane that stands in for A.
void add_plane_points(const Plane& plane, const ConvexPair& pair, float margin, float tolerance, Manifold& manifold);

}  // namespace sinew

// Points of the Minkowski difference B - A of two cores, and the simplex of them that GJK and EPA share.
//
// The points come from floats, but all that follows is in doubles. That costs scalar code nothing, and keeps normals
// exact when the distance is near zero, which is where resting bodies stay.
#pragma once

#include "collision/convex_pair.hpp"
#include "geometry/precise_vector.hpp"

namespace sinew {

struct DifferencePoint {
  PreciseVec3 point;  ///< Of B, less that of A.
  PreciseVec3 on_a;
};

/// The point of the difference that is farthest in `direction`.
inline DifferencePoint farthest_difference(const ConvexPair& pair, PreciseVec3 direction) {
  const Vec3 way = rounded(direction);
  const PreciseVec3 on_a = to_precise(core_support(pair.a, -way));
  return {to_precise(support_of_b(pair, way)) - on_a, on_a};
}

struct Simplex {
  DifferencePoint corners[4];
  double weights[4];    ///< Of the corners, in `closest`.
  PreciseVec3 closest;  ///< To the origin.
  int count = 0;
};

/// Finds `closest` and drops the corners that have no part in it. Four are left only if they enclose the origin.
void reduce(Simplex& simplex);

/// The separation of the shapes whose cores are `distance` apart along `normal`, at the simplex's closest point.
Separation separation_at(const ConvexPair& pair, const Simplex& simplex, PreciseVec3 normal, double distance);

}  // namespace sinew

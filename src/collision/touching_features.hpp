#pragma once

#include "collision/convex.hpp"
#include "sinew/collision/feature.hpp"

namespace sinew {

/// One shape's half of a point of contact, in that shape's space. A plane is given as a default Convex.
struct Touch {
  const Convex& shape;
  Vec3 point;     ///< On its surface.
  Vec3 outwards;  ///< The contact's normal, turned to point out of the shape.
};

struct FeaturePair {
  Feature of_a, of_b;
};

/// The smallest features that come within `tolerance` metres of the points, or larger ones around them that are square
/// to the normal and make a vertex with a face, or two edges.
FeaturePair touching_features(const Touch& a, const Touch& b, float tolerance);

}  // namespace sinew

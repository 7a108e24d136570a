#pragma once

#include <cstdint>

namespace sinew {

enum class FeatureKind : std::uint8_t { vertex, edge, face };

/// A part of a shape's surface.
///
/// - Hull: vertices as in ConvexHull::vertices(), and faces as in ConvexHull::face().
/// - Box: bit i of a vertex is set on the + side of axis i. The faces are -x, +x, -y, +y, -z and +z.
/// - Triangle: corners 0, 1 and 2, and face 0.
/// - Cylinder and capsule: face 0 is the side, 1 the bottom and 2 the top. A cylinder's edges 1 and 2 are their rims.
///
/// A sphere and a plane have only face 0.
struct Feature {
  FeatureKind kind = FeatureKind::face;
  int index = 0;  ///< For an edge between two vertices, the lower of their numbers.
  int end = 0;    ///< For such an edge, the higher. Otherwise zero.

  friend bool operator==(const Feature&, const Feature&) = default;
};

}  // namespace sinew

#pragma once

#include <cstdint>

namespace sinew {

enum class FeatureKind : std::uint8_t { vertex, edge, face };

/// A part of a shape's surface.
///
/// | Shape    | Vertices                                | Edges                    | Faces |
/// |----------|-----------------------------------------|--------------------------|------------------------------------|
/// | hull     | as ConvexHull::vertices()               | between two vertices     | as ConvexHull::face() | | box |
/// bit i is set on the + side of axis i    | between two vertices     | -x, +x, -y, +y, -z, +z             | | triangle
/// | its corners 0, 1 and 2                  | between two corners      | 0                                  | |
/// cylinder | none                                    | the rim of face 1 or 2   | 0 the side, 1 the bottom, 2 the top
/// | | capsule  | none                                    | none                     | as a cylinder |
///
/// A sphere and a plane have only face 0.
struct Feature {
  FeatureKind kind = FeatureKind::face;
  int index = 0;  ///< For an edge between two vertices, the lower of their numbers.
  int end = 0;    ///< For such an edge, the higher. Otherwise zero.

  friend bool operator==(const Feature&, const Feature&) = default;
};

}  // namespace sinew

#pragma once

#include <cstdint>

#include "sinew/math/vector.hpp"

namespace sinew {

inline constexpr int max_manifold_points = 4;

struct ManifoldPoint {
  /// Midway between the two surfaces, along world axes but measured from shape A's position, so that it is as exact
  /// far from the origin as near it.
  Vec3 offset;
  /// The gap between the surfaces along the manifold's normal. Negative where they overlap.
  float separation = 0;
  /// Differs among a manifold's points, and stays the same from frame to frame while the same parts touch,
  /// provided that the pair keeps its PairCache.
  std::uint32_t feature = 0;
};

/// Where two shapes, A and B, touch or nearly touch.
struct Manifold {
  Vec3 normal;  ///< From A to B, in world space. Of unit length if there are any points.
  int point_count = 0;
  ManifoldPoint points[max_manifold_points];
};

/// What collide() remembers about one ordered pair of shapes. Plain data that starts as zeros; save it with a
/// snapshot, since it settles ties between equally good answers.
struct PairCache {
  std::uint32_t axis = 0;    ///< The axis that last separated the pair, or that its manifold was built on.
  std::uint32_t points = 0;  ///< Which points it had, so that they keep their features.
  Vec3 normal;               ///< Where GJK ended, and so where it starts next.
};

}  // namespace sinew

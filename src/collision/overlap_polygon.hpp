// Where a patch of one shape lies over a face of another, and the few points of that which make a manifold.
#pragma once

#include <cstdint>
#include <span>

#include "collision/manifold.hpp"
#include "collision/support_patch.hpp"

namespace sinew {

/// The least that a point must add to a footing, as a share of the smaller shape's size.
inline constexpr float min_footing_share = 0.005F;

/// Between the sides' normals at a corner of 30 degrees. Slack would carry a sharper one far out, so its tip is cut
/// off.
inline constexpr float max_blunt_cosine = -0.87F;

/// A convex polygon of one shape, and the direction in which the other shape is sought from it.
struct Prism {
  static constexpr int max_corners = 64;

  std::span<const Vec3> corners;  ///< Counter-clockwise about `normal`. With none, the prism is the whole plane's.
  Vec3 origin;                    ///< Any point of the polygon's plane.
  Vec3 normal;
  Vec3 along;       ///< Of unit length, and close to `normal`.
  float slack = 0;  ///< How far the sides are moved out.
};

/// Which points of an overlap are wanted.
struct PointChoice {
  float radius = 0;     ///< Of the shape whose core the patch is part of.
  float least = 0;      ///< No gap is reported as less than this.
  float margin = 0;     ///< Wider gaps are left out.
  float size = 0;       ///< Of the smaller shape.
  float tolerance = 0;  ///< Gaps that differ by less are equally deep.
  std::uint32_t name = 0;
};

/// Adds to an empty manifold up to four corners of the part of `patch` that is inside `prism`: a deepest one, and
/// those that give it the widest footing. Leaves the manifold's normal alone.
void add_overlap_points(const SupportPatch& patch, const Prism& prism, const PointChoice& choice, Manifold& manifold);

}  // namespace sinew

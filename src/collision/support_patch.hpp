#pragma once

#include <cstdint>

#include "collision/convex.hpp"

namespace sinew {

/// The part of a core that looks most squarely in some direction: a point, a segment or a convex polygon. It holds
/// the core's farthest point, and the flattest edge from there.
struct SupportPatch {
  /// A face with more corners is thinned out.
  static constexpr int max_corners = 24;

  int count = 0;
  std::uint32_t name = 0;  ///< Tells the faces of one shape apart.
  Vec3 normal;             ///< Out of a polygon, whose corners run counter-clockwise about it. Otherwise zero.
  Vec3 edge[2];            ///< The same point twice if there is no straight edge.
  Vec3 corners[max_corners];
};

/// `direction` is of unit length, and in the shape's space.
SupportPatch support_patch(const Convex& convex, Vec3 direction);

/// A patch that only stands in for a cap, or for a face with many corners, cuts off some of its rim. This redraws it to
/// cut off least near `point`, where something small may be resting.
void focus(SupportPatch& patch, const Convex& convex, Vec3 point);

/// Turns the patch by `axes`, then moves it by `position`.
void place(SupportPatch& patch, const Mat3& axes, Vec3 position);

}  // namespace sinew

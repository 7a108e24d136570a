#pragma once

#include <span>
#include <string_view>

#include "geometry/precise_vector.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

/// Refuses no points, more than an int can count, NaN, and a coordinate beyond `limit`. `purpose` is what the message
/// says that they were for, like "a hull".
Result<void> check_points(std::span<const Vec3> points, std::string_view purpose, float limit = endless_extent);

/// The tightest box around at least one point.
Aabb box_around(std::span<const Vec3> points);

/// The largest size that a coordinate has in `box`.
inline float largest_coordinate(const Aabb& box) { return max_component(max(-box.lower, box.upper)); }

/// The first index for which `score` is highest, or 0 if no score is positive.
template <class Score>
int best_index(std::size_t count, const Score& score) {
  int best = 0;
  double highest = 0;
  for (int index = 0; index < static_cast<int>(count); ++index) {
    const double value = score(index);
    if (value <= highest) continue;
    best = index;
    highest = value;
  }
  return best;
}

int farthest_from(std::span<const Vec3> points, PreciseVec3 from);

}  // namespace sinew

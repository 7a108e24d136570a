// The half-spaces that a mover has run into, and the motion that they leave it.
#pragma once

#include <optional>
#include <span>

#include "sinew/math/vector.hpp"

namespace sinew {

inline constexpr int max_mover_planes = 12;

/// Allows each `x` for which dot(normal, x) >= least.
struct HalfSpace {
  Vec3 normal;  ///< Of unit length.
  float least = 0;
};

class HalfSpaces {
 public:
  /// There must be room: max_mover_planes in all.
  void add(const HalfSpace& space) { spaces_[count_++] = space; }

  /// The point of all of them that is nearest to `target`, if they share any. Exact, however sharp their corners.
  std::optional<Vec3> nearest(Vec3 target) const;
  /// How far the one that is farthest from the origin is from it.
  float largest_demand() const;

 private:
  HalfSpace spaces_[max_mover_planes];
  int count_ = 0;
};

inline Vec3 level_part(Vec3 v) { return {v.x, 0, v.z}; }
inline Vec3 limited_to(Vec3 v, float most) { return length_squared(v) > square(most) ? normalize(v) * most : v; }

}  // namespace sinew

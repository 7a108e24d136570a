#pragma once

#include "collision/convex_pair.hpp"
#include "collision/time_of_impact.hpp"

namespace sinew {

/// A convex piece of a swept shape.
struct SweptConvex {
  Convex convex;
  RigidTransform local;
  Sweep sweep;
  float reach = 0;             ///< How far its core is from its own origin, at most.
  bool is_half_space = false;  ///< If so `convex` is a point of its surface.
};

/// Two convex pieces on their way. Both questions are as in time_of_impact.hpp.
class SweptPair {
 public:
  /// `outwards` is of unit length and in the obstacle's space: a half space's normal, or else a guess at a direction
  /// that parts the two. `thickness` is the radius of a ball inside the mover.
  SweptPair(const SweptConvex& mover, float thickness, const SweptConvex& obstacle, Vec3 outwards);

  std::optional<Impact> find_impact() const;
  bool overlap_on_the_way() const;

 private:
  /// A direction in the obstacle's space, and the gap along it. The true distance is no less.
  struct Gap {
    float fraction = 0;
    float distance = 0;
    Vec3 normal;
    Vec3 world_normal;
  };

  Gap measure(float fraction, Vec3 guess, float enough) const;
  std::optional<Gap> advance(Gap gap, float level, float tolerance, float least_step, int max_steps) const;
  Impact impact_at(const Gap& gap) const;

  const SweptConvex& mover_;
  const SweptConvex& obstacle_;
  Vec3 outwards_;
  float thickness_;
};

}  // namespace sinew

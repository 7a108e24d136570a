// Where particles meet one shape, in that shape's space.
#pragma once

#include <cstdint>
#include <span>

#include "sinew/core/function_ref.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

/// A particle's straight path through the step.
struct Flight {
  Vec3 start;
  Vec3 travel;
  float radius;
  float margin;  ///< What hits it during the step may move it about this far from its path.
  std::int32_t row;
};

/// A plane that has a convex obstacle behind it.
struct Barrier {
  Vec3 normal;
  Vec3 point;     ///< Where it touches the obstacle, from the particle's centre at the start.
  float gap = 0;  ///< From the particle's surface at the start.
};

inline Aabb bounds_of_path(Vec3 start, Vec3 travel, float reach) {
  return expand({min(start, start + travel), max(start, start + travel)}, reach);
}

/// False if `shape` is certain to be nowhere in the ball.
bool may_reach_ball(const Shape& shape, Vec3 center, float radius);

/// Visits the barriers of each flight in turn. Flights that lie close together are cheapest.
void for_each_barrier(const Shape& shape, std::span<const Flight> flights,
                      FunctionRef<void(const Flight&, const Barrier&)> visit);

}  // namespace sinew

// When two shapes that move and turn first meet. Nothing is checked or allocated, the caller holds a StandardFloatMode,
// and any thread may call.
#pragma once

#include <optional>

#include "sinew/geometry/aabb.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// A frame whose origin moves along a line while it turns about one axis, both at a steady rate.
struct Sweep {
  RigidTransform start;
  Vec3 shift;
  Vec3 turn;  ///< A rotation vector in world space, which may be of more than half a turn.

  RigidTransform at(float fraction) const {
    return {start.position + shift * fraction,
            turn == Vec3{} ? start.rotation : from_rotation_vector(turn * fraction) * start.rotation};
  }
};

/// A valid shape that is fixed to a moving frame.
struct SweptShape {
  const Shape& shape;
  RigidTransform local;  ///< From the shape's space to the frame.
  Sweep sweep;
};

/// In world space, as the shapes stand at the moment.
struct Impact {
  float fraction = 0;  ///< Of both sweeps.
  Vec3 normal;         ///< Out of the obstacle.
  Vec3 point;
  float depth = 0;  ///< Negative where a small gap is left.
};

/// A box that holds the shape, and all that is near enough to stop it, while the box moves by the sweep's shift.
Aabb turning_bounds(const SweptShape& swept);

/// Where to stop a convex shape that would otherwise sink into `obstacle` by more than a slider sinks into a floor, so
/// that seams and grazes are no impacts. That is just before they touch or, if they touch from the start, part of the
/// way in: the fraction is never zero. As with contacts, a triangle stops only what has its middle in front of it.
std::optional<Impact> find_impact(const SweptShape& convex, const SweptShape& obstacle);

/// No impact of a shape this thick is deeper, unless it began the sweep sunk in.
float max_stop_depth(float thickness);

/// Whether a convex shape overlaps another, or a plane, or a triangle from either side, at any time of their sweeps.
bool overlap_on_the_way(const SweptShape& convex, const SweptShape& other);

}  // namespace sinew

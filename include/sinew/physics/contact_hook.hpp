#pragma once

#include <functional>

#include "sinew/physics/filter.hpp"

namespace sinew {

/// Two shapes that touch, or may within the step, before the solver has seen them. Vectors are in world space.
struct PendingContact {
  ShapeRef a;  ///< Has `has_contact_hook`. So may `b`.
  ShapeRef b;
  Vec3 normal;         ///< From `a` to `b`, of unit length.
  Vec3 point;          ///< The deepest, midway between the surfaces.
  float depth = 0;     ///< In metres. Negative where there is still a gap.
  Vec3 velocity;       ///< Of `b`'s body against `a`'s at the point, in m/s.
  bool is_new = true;  ///< False if the two shapes had a contact in the step before, and it was not dropped.
};

/// What the solver is to make of a contact, for one step. It arrives filled in from the shapes' materials. A value that
/// is NaN or out of its range is ignored.
struct ContactResponse {
  bool is_dropped = false;  ///< A dropped contact pushes nothing, wakes nothing and causes no event.
  float friction = 0;
  float restitution = 0;
  float rolling_friction = 0;
  /// In m/s: friction acts as if `a`'s surface slid over its body at this velocity, as a belt does. The part along the
  /// normal is ignored.
  Vec3 surface_velocity;
};

/// Called in each step for each contact of a shape that asks for it, unless the bodies sleep. It is also asked about
/// each impact that would stop a fast body, when only `is_dropped` counts.
///
/// It is called one call at a time and in a repeatable order, on any of the step's threads; it must not use the world
/// or throw.
using ContactHook = std::function<void(const PendingContact& contact, ContactResponse& response)>;

}  // namespace sinew

// What the particles' resolver works on during one step. Particles are named by their rows in the ParticleGrid.
#pragma once

#include <cstdint>

#include "physics/block_array.hpp"

namespace sinew {

/// Among equally urgent constraints they are resolved in this order, so that what cannot give way has the last word.
enum class ConstraintKind : std::int32_t {
  pair,          ///< Two particles in contact.
  link,          ///< Two particles and a link.
  body_contact,  ///< A particle and a shape of a body that moves, or is dynamic.
  anchor,        ///< A link to a body or to the world.
  wall,          ///< A particle and any other shape.
};
inline constexpr int constraint_kind_count = 5;

/// A contact or a link. Its gap is `length(offset) - distance`, or the opposite if it only pulls. A shape is taken as a
/// plane, whose normal is `offset`.
struct ParticleConstraint {
  ConstraintKind kind = ConstraintKind::pair;
  std::int32_t a = none;
  std::int32_t b = none;
  std::int32_t body = nobody;  ///< In place of `b`, unless it is static.
  std::int32_t partner = 0;    ///< For the next step to know it by: a particle, or the complement of a collider.
  Vec3 offset;                 ///< From the other end to `a`, at the start of the step.
  Vec3 arm;            ///< From the centre of mass of `body` to where it acts. For a static shape, from the particle.
  float distance = 0;  ///< For a shape, minus the gap at the start.
  float side = 1;      ///< 1 if it only pushes, -1 if it only pulls, and 0 if it does both.
  float friction = 0;
  float restitution = 0;
  Vec3 impulse;               ///< On `a`, in each substep.
  std::int32_t lateness = 0;  ///< 0 for the worst.
};

inline constexpr int lateness_count = 6;

/// Grades a constraint by the speed that must be taken out of it for its gap not to be negative at the end of the step.
/// Each grade is half as bad as the one before. `opening` is the rate at which the gap grows.
inline std::int32_t lateness_of(float gap, float opening, float dt) {
  const float excess = -opening - gap / dt;
  std::int32_t lateness = lateness_count - 1;
  for (float threshold = 0.5F; lateness > 0 && excess > threshold; threshold *= 2) --lateness;
  return lateness;
}

/// The only row that constraints write.
struct alignas(32) ParticleRow {
  Vec4 shift;  ///< Since the step began. Then the inverse mass.
  Vec4 velocity;
};

struct alignas(32) CoastRow {
  Vec4 velocity;  ///< That of the current substep before any constraint acted.
  Vec4 gain;      ///< What forces add to it in a substep. Then the share that damping leaves.
};

}  // namespace sinew

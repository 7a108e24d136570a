// What the particles' resolver works on during one step. Particles are named by their rows in the ParticleTree.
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
  std::int32_t a = none;
  std::int32_t b = none;       ///< None for a shape or an anchor.
  std::int32_t partner = 0;    ///< For the next step to know it by: the other particle, the collider or the link.
  std::int32_t lateness = 0;   ///< 0 for the worst.
  Vec3 offset;                 ///< From the other end to `a`, at the start of the step.
  float distance = 0;          ///< For a shape, minus the gap at the start.
  float friction_or_side = 0;  ///< A link's side is 1 if it only pushes, -1 if it only pulls, and 0 if it does both.
  float restitution = 0;
  Vec3 impulse;  ///< On `a`, in each substep.
};

/// A constraint whose other end is no particle.
struct ParticleTie : ParticleConstraint {
  ConstraintKind kind = ConstraintKind::wall;
  std::int32_t body = nobody;  ///< Unless it is static.
  Vec3 arm;  ///< From the centre of mass of `body` to where it acts. For a static shape, from the particle.
};

/// Constraints are graded by the speed that must be taken out of them for their gaps not to be negative at the end of
/// the step. Each of these speeds that is not exceeded makes one later. The last sets apart, within the last grade,
/// those that seldom act.
inline constexpr float lateness_speeds[] = {8, 4, 2, 1, 0.5F, -0.05F};
inline constexpr int grade_count = static_cast<int>(std::size(lateness_speeds));

/// `last_gap` is what the gap would be at the end of the step.
inline std::int32_t lateness_of(float last_gap, float dt) {
  std::int32_t lateness = 0;
  for (const float speed : lateness_speeds) lateness += last_gap >= -speed * dt ? 1 : 0;
  return lateness;
}

struct alignas(16) ParticleRow {
  Vec4 value;
};

/// The particles as they stand in the current substep.
struct ParticleRows {
  ParticleRow* shifts = nullptr;      ///< Since the step began.
  ParticleRow* velocities = nullptr;  ///< Then the inverse mass.
  ParticleRow* coasting = nullptr;    ///< The velocity before any constraint acted.
  ParticleRow* gains = nullptr;       ///< What forces add to it in a substep. Then the share that damping leaves.
};

/// Makes room for `size` items and more, so that a count that wavers does not make a steady step allocate.
template <class Item>
void reserve_with_room(std::pmr::vector<Item>& items, std::size_t size) {
  constexpr std::size_t least_room = 32;
  if (size + size / 8 >= items.capacity()) items.reserve(2 * size + least_room);
}

}  // namespace sinew

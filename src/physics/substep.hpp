#pragma once

#include "sinew/math/vector.hpp"

namespace sinew {

/// A constraint as a damped spring, integrated implicitly (Catto, "Soft Constraints", GDC 2011). One pass changes its
/// impulse by `-(1 - leak) * mass * (speed + bias_rate * error) - leak * impulse`.
struct Softness {
  float bias_rate = 0;
  float leak = 0;
};

/// What is the same for every body and constraint throughout a step.
struct Substep {
  float duration = 0;
  Vec3 gravity;
  float carry_scale = 1;  ///< Turns the impulses of the last step's substeps into impulses of this one's.
  Softness contact;
  Softness joint;
  float friction_leak = 0;    ///< The share of its departure from its running mean that friction loses in a pass.
  float friction_memory = 0;  ///< The weight of the newest value in that mean.
  float lift_memory = 0;      ///< The share of the lift that a contact lacks which it gains in a step.
  bool has_moving_surfaces = false;  ///< False if no contact has a surface velocity.
};

/// `last_duration` is that of the last step's substeps, or zero if this step is the first.
Substep make_substep(float dt, int substep_count, Vec3 gravity, float last_duration);

/// Leaves overlaps to projection: contacts stop bodies from closing, and push no further.
void make_contacts_rigid(Substep& substep);

/// One sweep over all constraints.
enum class Pass {
  warm_start,  ///< Computes masses, and applies the impulses carried over from the last step.
  solve,       ///< Corrects velocities, and steers positions back to where they belong.
  settle,      ///< Solves the same substep again, for the contacts that are landing and the trees of joints that are
               ///< struck.
  relax,       ///< Corrects velocities alone, which takes the steering back out of them.
};

}  // namespace sinew

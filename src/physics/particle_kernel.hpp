#pragma once

#include <span>

#include "physics/particle_schedule.hpp"
#include "physics/substep.hpp"

namespace sinew {

enum class ParticlePass {
  warm_start,  ///< Applies the impulses carried over from the last step.
  bounce,      ///< Reflects what is about to hit and has restitution.
  solve,       ///< Corrects velocities, and steers positions back to where they belong.
  repeat,      ///< Solves links again in the same substep.
  relax,       ///< Corrects velocities alone, which takes the steering back out of them.
};

/// How one kind of constraint gives way.
struct Yield {
  float duration = 0;  ///< Of a substep.
  Softness softness;
  float max_steering = 0;  ///< In m/s.
};

/// One pass over the blocks of a batch that have one grade. Returns whether anything bounced.
bool resolve_particle_blocks(ParticlePass pass, ParticleBatch& batch, int grade, ParticleRows rows, const Yield& yield);

}  // namespace sinew

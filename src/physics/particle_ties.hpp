#pragma once

#include <vector>

#include "physics/bodies.hpp"
#include "physics/particle_kernel.hpp"

namespace sinew {

/// Resolves the constraints between a particle and a body, or a fixed point, inside the bodies' own substeps. Many of
/// them share one body, so they are taken one at a time. Static and sleeping bodies stand still.
class ParticleTies {
 public:
  ParticleTies(Bodies& bodies, Allocator* allocator) : bodies_(bodies), ties_(allocator) {}

  /// `gravity_gain` is what gravity adds to a body's velocity in a substep.
  void begin(std::span<ParticleTie* const> constraints, Vec3 gravity_gain);
  /// One pass over a stage of ties.
  void resolve(ParticlePass pass, const ParticleStage& stage, ParticleRows rows, const Yield& yield,
               FunctionRef<void(std::int32_t row)> note_bounce);

 private:
  struct Tie {
    ParticleTie* constraint = nullptr;
    std::int32_t body = nobody;  ///< Only if it is awake.
    float give = 0;  ///< The inverse mass that a sleeping body would have. It keeps the tie as soft as it was.
    Vec3 arm;        ///< From its centre of mass, at the start of the step.
    Vec3 moment;     ///< That of the constraint's impulse about the centre, when it was applied.
  };
  class Solver;

  Bodies& bodies_;
  Vec3 gravity_gain_;
  std::pmr::vector<Tie> ties_;
};

}  // namespace sinew

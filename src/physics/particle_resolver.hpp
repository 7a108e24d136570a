#pragma once

#include "physics/particle_grid.hpp"
#include "physics/particle_ties.hpp"

namespace sinew {

/// Resolves the particles' constraints and moves them, in the same substeps as the bodies and by the same method.
class ParticleResolver {
 public:
  ParticleResolver(Bodies& bodies, Allocator* allocator)
      : schedule_(allocator), ties_(bodies, allocator), motion_(allocator), coasting_(allocator) {}

  /// The constraints must stay where they are until finish().
  void begin(std::span<const std::span<ParticleConstraint>> constraints, const ParticleStore& store,
             const ParticleGrid& grid, const Substep& substep, int substep_count, Team& team);
  /// The particles' share of a pass of the bodies' solver. Each Pass::solve takes them through one substep.
  void sweep(Pass pass, Team& team);
  /// Writes back the positions, velocities and impulses, and clears the forces.
  void finish(ParticleStore& store, const ParticleGrid& grid, Team& team);

 private:
  enum class Batches { all, links };

  bool resolve(ParticlePass pass, Batches which, Team& team);
  void advance(Team& team);

  ParticleSchedule schedule_;
  ParticleTies ties_;
  std::pmr::vector<ParticleRow> motion_;
  std::pmr::vector<CoastRow> coasting_;
  Yield contact_yield_;
  Yield link_yield_;
  int substeps_left_ = 0;
};

}  // namespace sinew

#pragma once

#include "physics/particle_ties.hpp"

namespace sinew {

/// Resolves the particles' constraints and moves them, in the same substeps as the bodies and by the same method.
class ParticleResolver {
 public:
  ParticleResolver(Bodies& bodies, ParticleSchedule& schedule, Allocator* allocator)
      : schedule_(schedule),
        ties_(bodies, allocator),
        columns_(allocator),
        held_(allocator),
        held_counts_(allocator),
        bounces_(allocator) {}

  /// The schedule's tiles have been filled.
  void begin(const ParticleStore& store, const ParticleTree& tree, const Substep& substep, int substep_count,
             Team& team);
  /// The particles' share of a pass of the bodies' solver. Each Pass::solve takes them through one substep.
  void sweep(Pass pass, Team& team);
  /// Moves the particles in the store, times their stillness, and clears their forces and their runs of loads. Those in
  /// free flight make their whole step here.
  void finish(ParticleStore& store, const ParticleTree& tree, float still_speed, Team& team) const;

 private:
  std::span<const std::int32_t> held_rows(int tile) const;
  void start_tile(int tile, const ParticleStore& store, const ParticleTree& tree);
  void bounce(Team& team);
  void solve(Team& team);
  void resolve(ParticlePass pass, Team& team);
  void resolve(ParticlePass pass, const ParticleStage& stage, Team& team);
  void advance(Team& team);

  ParticleSchedule& schedule_;
  ParticleTies ties_;
  std::pmr::vector<ParticleRow> columns_;
  ParticleRows rows_;                    ///< In columns_. Only those that are held have values.
  std::pmr::vector<std::int32_t> held_;  ///< Each tile has its own part.
  std::pmr::vector<int> held_counts_;
  std::pmr::vector<int> bounces_;  ///< For each tile, the last sweep of this substep in which something in it bounced.
  int bounce_sweep_ = 0;
  int row_count_ = 0;
  Yield contact_yield_;
  Yield link_yield_;
  Substep substep_;
  int substep_count_ = 0;
  int substeps_left_ = 0;
};

}  // namespace sinew

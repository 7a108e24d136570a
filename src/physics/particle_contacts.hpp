#pragma once

#include <vector>

#include "physics/particle_links.hpp"
#include "physics/particle_memory.hpp"
#include "physics/particle_obstacles.hpp"

namespace sinew {

/// Makes a step's constraints: the contacts of particles with each other and with shapes, which are found afresh, and
/// their links. It changes no state, so it can be done over when more particles wake.
class ParticleContacts {
 public:
  struct Input {
    const ParticleStore& store;
    const ParticleTree& tree;
    const ParticleObstacles& obstacles;
    const ParticleLinks& links;
    const ParticleMemory& memory;
    float dt = 0;
    float carry_time = 0;  ///< Turns a force of the last step into an impulse to start this one's substeps from.
  };

  explicit ParticleContacts(Allocator* allocator) : allocator_(allocator), benches_(allocator) {}

  /// Fills the tiles of `schedule`.
  void find(const Input& input, ParticleSchedule& schedule, Team& team);

 private:
  /// One thread's scratch space.
  struct alignas(64) Bench {
    explicit Bench(Allocator* allocator) : inner(allocator), outer(allocator), ties(allocator), batching(allocator) {}

    std::pmr::vector<ParticleConstraint> inner;
    std::pmr::vector<ParticleConstraint> outer;
    std::pmr::vector<ParticleTie> ties;
    ParticleBatch::Scratch batching;
  };
  class TileFiller;

  void level_benches();

  Allocator* allocator_;
  std::pmr::vector<Bench> benches_;
};

}  // namespace sinew

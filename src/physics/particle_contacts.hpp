#pragma once

#include <vector>

#include "physics/particle_obstacles.hpp"

namespace sinew {

/// The contacts of particles with each other and with shapes. They are found afresh in each step, and take over the
/// impulses that they had in the last.
class ParticleContacts {
 public:
  /// The contacts found by a fixed run of rows, which one thread fills. So no order depends on the threads.
  using Chunk = std::pmr::vector<ParticleConstraint>;

  explicit ParticleContacts(Allocator* allocator) : chunks_(allocator), last_chunks_(allocator) {}

  /// Notes in `store` where each particle's contacts are. `carry_scale` is as in Substep.
  void find(const ParticleGrid& grid, const ParticleObstacles& obstacles, ParticleStore& store, float dt,
            float carry_scale, Team& team);
  void clear();
  /// Clears them, and gives the first chunk for a snapshot to fill.
  Chunk& restart();

  std::span<Chunk> chunks() { return chunks_; }
  std::span<const Chunk> chunks() const { return chunks_; }

 private:
  std::span<const ParticleConstraint> last_contacts(const Grain& grain) const;
  Vec3 last_impulse(const Grain& a, const Grain& b) const;
  Vec3 last_impulse(const Grain& grain, const ParticleConstraint& with_shape) const;

  std::pmr::vector<Chunk> chunks_;
  std::pmr::vector<Chunk> last_chunks_;
};

/// `offset`, unless that is too short to have a direction: then a short one that is picked by `seed`.
Vec3 with_direction(Vec3 offset, float distance, std::uint32_t seed);

}  // namespace sinew

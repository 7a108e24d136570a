#pragma once

#include <span>
#include <vector>

#include "physics/particle_schedule.hpp"

namespace sinew {

/// The contacts that bore a load in each particle's last step, so that its next can start from those loads. They are
/// forces rather than impulses, since a particle may wake to steps of another length.
class ParticleMemory {
 public:
  struct PairLoad {
    std::int32_t partner = 0;
    Vec3 force;
  };
  struct ShapeLoad {
    std::int32_t collider = 0;
    Vec3 normal;
    Vec3 force;
  };
  struct Chunk {
    explicit Chunk(Allocator* allocator) : pairs(allocator), shapes(allocator) {}

    std::pmr::vector<PairLoad> pairs;
    std::pmr::vector<ShapeLoad> shapes;
  };
  /// The chunk of the sleeping particles. Each tile has one after it.
  static constexpr std::int32_t shelf = 0;

  ParticleMemory(ParticleStore& store, Allocator* allocator);

  std::span<const PairLoad> pairs(const MemoryRun& run) const;
  std::span<const ShapeLoad> shapes(const MemoryRun& run) const;

  /// Starts to fetch the loads that a tile had in the last step, since most of its particles will be the same.
  void fetch(int tile) const;
  /// The force on `a` from `b`. `run_a` and `run_b` are theirs.
  Vec3 force_between(const MemoryRun& run_a, std::int32_t a, const MemoryRun& run_b, std::int32_t b) const;
  Vec3 force_from_shape(const MemoryRun& run, const ParticleConstraint& contact) const;

  /// Remembers the impulses of substeps of `duration`. The runs of the particles in `tree` must have been emptied.
  void keep(const ParticleTree& tree, std::span<const ParticleTile> tiles, float duration, Team& team);
  /// Moves the loads of the particles that have fallen asleep out of the way of the next keep().
  void shelve();
  /// Empties the shelf, and gives it to a snapshot to fill.
  Chunk& restart();

 private:
  void keep_tile(const ParticleTree& tree, int index, const ParticleTile& tile, float duration);

  ParticleStore& store_;
  Allocator* allocator_;
  std::pmr::vector<Chunk> chunks_;
  Chunk next_shelf_;
};

inline std::span<const ParticleMemory::PairLoad> ParticleMemory::pairs(const MemoryRun& run) const {
  return {chunks_[run.chunk].pairs.data() + run.first_pair, run.pair_count};
}

inline std::span<const ParticleMemory::ShapeLoad> ParticleMemory::shapes(const MemoryRun& run) const {
  return {chunks_[run.chunk].shapes.data() + run.first_shape, run.shape_count};
}

// Either of the two may have been the one to find the other.
inline Vec3 ParticleMemory::force_between(const MemoryRun& run_a, std::int32_t a, const MemoryRun& run_b,
                                          std::int32_t b) const {
  if (!run_a.has_stayed || !run_b.has_stayed) return {};
  for (const PairLoad& load : pairs(run_a)) {
    if (load.partner == b) return load.force;
  }
  for (const PairLoad& load : pairs(run_b)) {
    if (load.partner == a) return -load.force;
  }
  return {};
}

}  // namespace sinew

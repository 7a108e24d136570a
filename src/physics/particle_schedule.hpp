#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "physics/particle_batch.hpp"

namespace sinew {

/// The constraints whose `a` is in one tile. The `b` of an outer one is in another.
struct ParticleTile {
  explicit ParticleTile(Allocator* allocator)
      : inner_pairs(ConstraintKind::pair, allocator),
        outer_pairs(ConstraintKind::pair, allocator),
        inner_links(ConstraintKind::link, allocator),
        outer_links(ConstraintKind::link, allocator),
        walls(ConstraintKind::wall, allocator),
        ties(allocator) {}

  ParticleBatch inner_pairs, outer_pairs, inner_links, outer_links, walls;
  std::pmr::vector<ParticleTie> ties;  ///< Body contacts and anchors.
};

/// Constraints of one kind and grade: a run of batches that share no tile, or else a run of ties.
struct ParticleStage {
  ConstraintKind kind = ConstraintKind::pair;
  int grade = 0;
  int first = 0;
  int count = 0;
  int block_count = 0;
};

/// Whether that kind has a body or a fixed point at its other end, and is resolved one at a time.
constexpr bool is_tie(ConstraintKind kind) {
  return kind == ConstraintKind::body_contact || kind == ConstraintKind::anchor;
}

/// Holds a step's constraints, and puts them in the order in which they are resolved: the worst first.
///
/// A resolver that looks for the one worst contact after each that it resolves can use neither vectors nor threads.
/// This one grades them once a step and takes the grades in order. Within a grade, the few constraints between tiles
/// go in waves, and then all tiles go at once.
class ParticleSchedule {
 public:
  explicit ParticleSchedule(Allocator* allocator);

  /// Makes room for a world of `capacity` particles. The tiles must then be filled.
  void begin(int row_count, std::size_t capacity);
  std::span<ParticleTile> tiles() { return std::span(tiles_).first(tile_count_for(row_count_)); }
  std::span<const ParticleTile> tiles() const { return std::span(tiles_).first(tile_count_for(row_count_)); }
  /// Each has a cache line to itself. That of the tile after the last is the end of all rows.
  std::int32_t spare_row(int tile) const { return row_count_ + 2 * tile + 2; }

  /// Notes that the constraint's particles are not in free flight. Safe from many threads.
  void hold(const ParticleConstraint& constraint) {
    for (const std::int32_t row : {constraint.a, constraint.b == none ? constraint.a : constraint.b})
      std::atomic_ref(is_held_[row]).store(1, std::memory_order_relaxed);
  }
  bool is_held(std::int32_t row) const { return is_held_[row] != 0; }

  void plan();
  std::span<const ParticleStage> stages() const { return stages_; }
  std::span<ParticleBatch* const> batches() const { return batches_; }
  std::span<ParticleTie* const> ties() const { return ties_; }
  bool can_bounce() const { return can_bounce_; }

 private:
  /// A run of waved_.
  struct Wave {
    ConstraintKind kind;
    int first;
    int end;
  };

  void add_waves(ParticleBatch ParticleTile::*batch);
  void add_stage(const Wave& wave, int grade);
  void add_tie_stage(ConstraintKind kind, int grade);

  Allocator* allocator_;
  int row_count_ = 0;
  bool can_bounce_ = false;
  std::pmr::vector<ParticleTile> tiles_;
  std::pmr::vector<std::uint8_t> is_held_;
  std::pmr::vector<ParticleBatch*> waved_;
  std::pmr::vector<Wave> waves_;
  std::pmr::vector<std::size_t> last_waves_;  ///< For each tile, counted from 1.
  std::pmr::vector<ParticleStage> stages_;
  std::pmr::vector<ParticleBatch*> batches_;
  std::pmr::vector<ParticleTie*> ties_;
};

}  // namespace sinew

#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/prefetch.hpp"
#include "physics/particle_constraint.hpp"
#include "physics/particle_tree.hpp"

namespace sinew {

/// The fields of ParticleConstraint, for 16 that share no particle. A spare lane joins a spare row to itself.
struct alignas(64) ParticleBlock {
  IntLanes a;
  IntLanes b;
  FloatLanes offset[3];
  FloatLanes distance;
  FloatLanes friction_or_side;
  FloatLanes impulse[3];
  FloatLanes restitution;
  IntLanes partner;
};

/// A block of links as they stand in the current substep. It is all that the later passes of that substep read.
struct alignas(64) AimedLinks {
  IntLanes a;
  IntLanes b;
  FloatLanes normal[3];
  FloatLanes push;  ///< The impulse along the normal.
  FloatLanes bias;  ///< The speed at which the gap is to close.
  FloatLanes side;
};

/// Constraints of one kind in blocks, the worst first, for one thread to resolve in order.
class ParticleBatch {
 public:
  /// What one thread needs to build batches.
  struct Scratch {
    explicit Scratch(Allocator* allocator) : entries(allocator), lanes(allocator), taken(allocator) {}

    struct Entry {
      std::int32_t constraint;
      std::uint16_t a, b;  ///< Places in `taken`.
      std::int32_t color;
    };
    std::pmr::vector<Entry> entries;
    std::pmr::vector<std::int32_t> lanes;   ///< The constraint in each, or none.
    std::pmr::vector<std::uint32_t> taken;  ///< A bit for each colour that a row is in. All zero between uses.
  };

  ParticleBatch(ConstraintKind kind, Allocator* allocator)
      : kind_(kind), blocks_(allocator), aims_(allocator), tiles_(allocator) {}

  /// Each `a` is in `tile`, and either every `b` is or none. No other tile has the same `spare_row`.
  void build(std::span<const ParticleConstraint> constraints, int tile, std::int32_t spare_row, Scratch& scratch);

  ConstraintKind kind() const { return kind_; }
  bool can_bounce() const { return can_bounce_; }
  /// Those whose rows it changes.
  std::span<const std::int32_t> tiles() const { return tiles_; }

  std::span<ParticleBlock> blocks(int grade) { return of_grade(blocks_, grade); }
  /// Only links have these.
  std::span<AimedLinks> aims(int grade) { return of_grade(aims_, grade); }
  const AimedLinks& aim_of(const ParticleBlock& block) const { return aims_[&block - blocks_.data()]; }

  /// Visits the block and the lane of each constraint.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int index = 0; index < starts_.back(); ++index) {
      prefetch(blocks_[std::min(index + 2, starts_.back() - 1)]);
      const ParticleBlock& block = blocks_[index];
      for (int lane = 0; lane < block_width && block.a[lane] != spare_row_; ++lane) visit(block, lane);
    }
  }

 private:
  template <class Block>
  std::span<Block> of_grade(std::pmr::vector<Block>& all, int grade) const {
    return std::span(all).subspan(starts_[grade], starts_[grade + 1] - starts_[grade]);
  }
  void fill_blocks(std::span<const ParticleConstraint> constraints, std::span<const std::int32_t> lanes);
  void list_tiles(std::span<const ParticleConstraint> constraints, int tile);

  ConstraintKind kind_;
  bool can_bounce_ = false;
  std::int32_t spare_row_ = none;
  std::array<int, grade_count + 1> starts_{};  ///< The first block of each grade.
  std::pmr::vector<ParticleBlock> blocks_;
  std::pmr::vector<AimedLinks> aims_;
  std::pmr::vector<std::int32_t> tiles_;
};

}  // namespace sinew

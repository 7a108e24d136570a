#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/team.hpp"
#include "physics/particle_constraint.hpp"

namespace sinew {

/// The fields of ParticleConstraint, for 16 that share no particle. A spare lane joins the spare row to itself.
struct alignas(64) ParticleBlock {
  IntLanes a;
  IntLanes b;
  FloatLanes offset[3];
  FloatLanes distance;
  FloatLanes friction_or_side;  ///< A link has no friction, and a contact only pushes.
  FloatLanes restitution;
  FloatLanes impulse[3];
};

/// Constraints of one kind: a run of blocks, all of which may be resolved at once, or else a run of ties.
struct ParticleBatch {
  ConstraintKind kind = ConstraintKind::pair;
  int first = 0;
  int count = 0;
};

/// Whether that kind has a body or a fixed point at its other end, and is resolved one at a time.
constexpr bool is_tie(ConstraintKind kind) {
  return kind == ConstraintKind::body_contact || kind == ConstraintKind::anchor;
}

/// Puts a step's constraints in the order in which they are resolved: the worst first.
///
/// A resolver that looks for the one worst contact after each that it resolves can use neither vectors nor threads.
/// This one grades them once a step, takes the grades in order, and colours each into batches that share no particle.
class ParticleSchedule {
 public:
  explicit ParticleSchedule(Allocator* allocator);

  /// `lists` hold the constraints, which must stay where they are until keep_impulses(). The spare row is `row_count`.
  void build(std::span<const std::span<ParticleConstraint>> lists, int row_count, Team& team);
  /// Copies the impulses from the blocks back to the constraints.
  void keep_impulses(Team& team);

  std::span<const ParticleBatch> batches() const { return batches_; }
  std::span<ParticleBlock> blocks() { return std::span(blocks_).first(block_count_); }
  std::span<ParticleConstraint* const> ties() const { return ties_; }
  bool can_bounce() const { return can_bounce_; }

 private:
  static constexpr int grade_count = lateness_count * constraint_kind_count;

  struct Entry {
    ParticleConstraint* constraint = nullptr;
    std::int32_t a = none;
    std::int32_t b = none;
    std::int32_t lane = none;  ///< Counted through all blocks. A tie has none.
  };

  std::array<int, grade_count + 1> sort_by_grade(std::span<const std::span<ParticleConstraint>> lists, Team& team);
  std::span<Entry> add_batches(std::span<Entry> entries, ConstraintKind kind);
  void fill_blocks(int row_count, Team& team);

  std::pmr::vector<std::array<int, grade_count>> cursors_;  ///< For each list.
  std::pmr::vector<Entry> entries_;
  std::pmr::vector<std::uint32_t> taken_;  ///< For each row, a bit for each colour that it is in.
  std::pmr::vector<ParticleBatch> batches_;
  std::pmr::vector<std::int32_t> batch_ends_;  ///< The first spare lane of each batch of blocks.
  std::pmr::vector<ParticleBlock> blocks_;
  std::pmr::vector<ParticleConstraint*> ties_;
  int block_count_ = 0;
  bool can_bounce_ = false;
};

}  // namespace sinew

// The part of each body that kernels read, as rows of four-float fields.
//
// Constraints reach bodies in no particular order, so bodies are rows rather than columns: a kernel loads a field of
// each lane's row and transposes. Rows are indexed by the body's id and never move, so constraints need no patching.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// The body in an empty lane: at rest, with no mass to move.
inline constexpr std::int32_t nobody = -1;

/// Where the body's principal axes are.
struct alignas(32) PoseRow {
  Vec4 center;  ///< Of mass.
  Quat rotation;
};

/// The only kind of row that constraints write, so that threads share no other cache lines.
struct alignas(32) VelocityRow {
  Vec4 linear;
  Vec4 angular;
};

/// What constraints read during a step, in world space.
struct alignas(64) SolverRow {
  Vec4 shift;             ///< Since the step began.
  Quat turn;              ///< Likewise.
  Vec4 inverse_moments;   ///< Of inertia: xx, yy, zz. Then the inverse mass.
  Vec4 inverse_products;  ///< xy, xz, yz. Then 1 if the inertia has been turned since the step began, or else 0.
};

/// How the body answers forces, along its principal axes. All zeros unless it is dynamic.
struct alignas(16) MassRow {
  Vec4 inverse_moments;  ///< Then the inverse mass.
  Vec4 gyroscopic;       ///< The factors of Euler's equations, (Iy - Iz) / Ix and so on. Then the share of gravity.
  Vec4 damping;          ///< Linear, angular. Then 1 if its LoadRow holds anything, or else 0.
};

/// What is to act on the body throughout the coming step, in world space. The step clears it.
struct alignas(32) LoadRow {
  Vec4 force;
  Vec4 torque;
};

/// 1 for each axis of the world that is locked, and 0 for the others. All zeros unless the body is dynamic.
struct alignas(32) LockRow {
  Vec4 linear;
  Vec4 angular;
};

/// An array that also has `spare_count` rows at negative indices.
template <class Row>
class RowArray {
 public:
  RowArray(int spare_count, Allocator* allocator) : rows_(spare_count, allocator), spare_count_(spare_count) {}

  /// Makes sure that row `index` exists, and gives it default values.
  void reset(std::int32_t index) {
    const int needed = spare_count_ + index + 1;
    if (needed > static_cast<int>(rows_.capacity())) rows_.reserve(needed + needed / 4);
    if (needed > static_cast<int>(rows_.size())) rows_.resize(needed);
    (*this)[index] = {};
  }

  Row* origin() { return rows_.data() + spare_count_; }
  const Row* origin() const { return rows_.data() + spare_count_; }
  Row& operator[](std::int32_t index) { return origin()[index]; }
  const Row& operator[](std::int32_t index) const { return origin()[index]; }

 private:
  std::pmr::vector<Row> rows_;
  int spare_count_;
};

/// Rows that most worlds never set. They read as zeros, and take no memory, until the first is edited.
template <class Row>
class LateRowArray {
 public:
  explicit LateRowArray(Allocator* allocator) : rows_(1, allocator) {}

  void reset(std::int32_t index) {
    last_ = std::max(last_, index);
    if (has_started_) rows_.reset(index);
  }

  /// Makes the rows. Call before threads edit them.
  void start() {
    if (has_started_) return;
    has_started_ = true;
    rows_.reset(last_);
  }

  /// Only once it has started.
  const Row* origin() const { return rows_.origin(); }
  const Row& operator[](std::int32_t index) const { return rows_[has_started_ ? index : nobody]; }
  Row& edit(std::int32_t index) {
    start();
    return rows_[index];
  }

 private:
  RowArray<Row> rows_;
  std::int32_t last_ = nobody;
  bool has_started_ = false;
};

/// The velocity row where a member of the team throws away what it computed for bodies that it cannot move. Many
/// constraints of a colour share such a body, so none may write to it. Each sink has a cache line to itself.
constexpr std::int32_t sink_of(int member) { return -4 - 4 * member; }

struct BodyRows {
  BodyRows(int team_size, Allocator* allocator)
      : poses(1, allocator),
        velocities(-sink_of(team_size - 1), allocator),
        unconstrained(-sink_of(team_size - 1), allocator),
        solver(1, allocator),
        masses(1, allocator),
        loads(allocator),
        locks(allocator) {}

  void reset(std::int32_t body) {
    poses.reset(body);
    velocities.reset(body);
    unconstrained.reset(body);
    solver.reset(body);
    masses.reset(body);
    loads.reset(body);
    locks.reset(body);
  }

  RowArray<PoseRow> poses;
  RowArray<VelocityRow> velocities;
  RowArray<VelocityRow> unconstrained;  ///< The velocities of the current substep before any constraint acted.
  RowArray<SolverRow> solver;
  RowArray<MassRow> masses;
  LateRowArray<LoadRow> loads;
  LateRowArray<LockRow> locks;
  int locked_count = 0;  ///< Of bodies with any lock. While there are none, no kernel reads `locks`.
};

inline RigidTransform to_rigid_transform(const PoseRow& pose) { return {xyz(pose.center), pose.rotation}; }

}  // namespace sinew

// Trees of joints, with one tree in each lane. A tree's result does not depend on what is in the other lanes.
#pragma once

#include <cstdint>
#include <span>

#include "physics/joint_blocks.hpp"
#include "physics/substep.hpp"

namespace sinew {

/// A joint of either layout whose anchors must meet.
struct Pivot {
  const BlockHead* head = nullptr;
  JointAnchors* anchors = nullptr;
  GeneralJointBlock* general = nullptr;  ///< Null for a plain ball joint.
  int lane = 0;

  std::int32_t body_a() const { return head->body_a[lane]; }
  std::int32_t body_b() const { return head->body_b[lane]; }
  bool operator==(const Pivot&) const = default;
};

/// A body, and the joint to its parent. Children come before their parent; the root is last and has no joint. Each
/// joint to a body that cannot be moved makes a leaf of that body, so a chain may hang from both ends.
struct Branch {
  std::int32_t body = nobody;
  std::int32_t parent = none;  ///< In its tree.
  Pivot pivot;
};

/// Up to block_width trees of one shape: their branches have the same parents.
struct TreeBatch {
  std::span<const Branch* const> trees;  ///< The first branch of each.
  int branch_count = 0;
};

/// What solve_trees() needs while it works.
struct alignas(64) TreeScratch {
  float room[224];
};

/// What it keeps of a joint from one sweep to the next.
struct PivotCopy {
  float room[41];
};

/// How many TreeScratch and PivotCopy each branch needs, in a batch of so many trees.
int scratch_per_branch(int tree_count);

/// A place in a run of sweeps between which nothing else looks at the joints. The first copies them, and the last puts
/// their impulses back.
struct TreeSweep {
  bool is_first = true, is_last = true;
};

struct TreeWork {
  TreeScratch* scratch;
  PivotCopy* copies;
  TreeSweep sweep;
};

/// Takes away the error that a sweep of `pass` over the colours has left in the trees' anchors, locks and limits.
void solve_trees(const TreeBatch& batch, const TreeWork& work, Pass pass, BodyRows& rows, const Substep& substep,
                 int member);

/// A bit for each tree that, at its bodies' present velocities, the substep would leave visibly open or past a limit.
std::uint32_t trees_giving_way(const TreeBatch& batch, const BodyRows& rows, float duration);

}  // namespace sinew

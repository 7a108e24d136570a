#pragma once

#include <span>

#include "physics/block_array.hpp"
#include "physics/joint_holds.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {

/// A body, and the joint to its parent. Children come before their parent; the root is last and has no joint. Each
/// joint to a body that cannot be moved makes a leaf of that body, so a chain may hang from both ends.
struct Branch {
  std::int32_t body = nobody;
  std::int32_t parent = none;  ///< In its tree.
  Pivot pivot;
};

/// Three linear parts, three angular ones, and padding for the compiler's vectors.
struct alignas(16) Spatial {
  float parts[8];
};

/// A hold that acts, made independent of those before it in its joint.
struct Equation {
  int hold;
  Spatial on_body, on_parent;             ///< What a unit of its impulse gives each.
  Spatial parent_answer;                  ///< The parent's velocity for a unit.
  float mass;                             ///< The impulse for a unit of speed.
  float impulse;                          ///< If no joint nearer the root acted.
  float coupling[JointHolds::max_count];  ///< What each earlier equation takes back of it.
};

/// What solve_tree() keeps for a branch while it works.
struct BranchScratch {
  Vec3 arm, parent_arm;
  float sign;     ///< 1 if the body is its joint's B, or else -1.
  float damping;  ///< The angular impulse against each unit of its spin.
  Vec3 mobility;  ///< The inverse mass along each axis.
  Mat3 inverse_inertia;
  Spatial velocity;
  Vec3 torque;  ///< The sum of the angular impulses that it has been given.

  JointHolds joint;
  int bound[JointHolds::max_count];  ///< For each hold: 1 if it is at its lower bound, -1 at its upper, or else 0.
  Equation equations[JointHolds::max_count];
  int equation_count;

  // As the body would be with only the joints eliminated so far.
  Spatial response[6];  ///< Its velocity for a unit of each part of an impulse.
  Spatial joined_velocity;
  Spatial received;  ///< From the joints whose impulse is known.
};

/// Takes away the error that a sweep of `pass` over the colours has left in the tree's anchors, locks and limits.
void solve_tree(std::span<const Branch> tree, std::span<BranchScratch> scratch, Pass pass, BodyRows& rows,
                const Substep& substep);

}  // namespace sinew

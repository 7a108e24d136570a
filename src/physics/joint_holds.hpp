// A joint whose anchors must meet, as the directions in which it holds its bodies during one substep.
#pragma once

#include "physics/body_rows.hpp"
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
  Vec3 arm_a() const { return get_lane(anchors->arm_a, lane); }
  Vec3 arm_b() const { return get_lane(anchors->arm_b, lane); }
};

/// Keeps the speed of B relative to A, along or about a direction, within bounds. A lock's two bounds are equal.
struct Hold {
  Vec3 direction;
  float least = 0, most = 0;
  float impulse = 0;      ///< On B. It is positive at the lower bound.
  float* stop = nullptr;  ///< Where a limit's impulse is kept. Null for a lock.
};

/// The first three hold the anchors together. The rest hold angles: locked ones, limited ones and the cone.
struct JointHolds {
  static constexpr int anchor_count = 3, max_count = 7;

  Hold holds[max_count];
  int count = 0;
};

/// As the joint's kernel has left it in this substep. Errors are steered back at `substep`'s rate, unless `pass`
/// relaxes.
void read_holds(const Pivot& pivot, const BodyRows& rows, Pass pass, const Substep& substep, JointHolds& joint);

/// Adds `change` to the impulse of a hold, and to what the joint's block keeps of it.
void add_impulse(const Pivot& pivot, JointHolds& joint, int index, float change);

/// Whether, at the bodies' present velocities, the substep would leave the joint visibly open or past a limit.
bool is_giving_way(const Pivot& pivot, const BodyRows& rows, float duration);

}  // namespace sinew

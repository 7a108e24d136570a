// Every kind of joint as what the solver sees: six axes.
#pragma once

#include <cstdint>

#include "physics/joint_blocks.hpp"
#include "sinew/physics/joint.hpp"

namespace sinew {

struct JointPlan {
  JointAxis axes[joint_axis_count];
  std::int32_t features = 0;  ///< Of JointFeature.
  Quat rest;                  ///< The rotation of B's frame in A's from which the angles are measured.
};

/// `twist` is the joint's at present. Of the turns that make a motor's rotation, the nearest within limits is taken.
JointPlan plan_of(const JointKind& kind, float twist);

/// Whether a BallJointBlock will do.
bool is_plain_ball(const JointKind& kind);

/// The twist, within half a turn of `twist_reference`, and the two swings.
Vec3 joint_angles(Quat rotation, float twist_reference);

/// The angles that a motor should seek to make `rotation`, and their rates.
struct AngleTargets {
  Vec3 angles, rates;
};
AngleTargets angle_targets(Quat rotation, Vec3 angular_velocity, JointLimit twist_limit, float twist);

/// What the twist should be measured from, if it stands at `twist` now.
float twist_reference(JointLimit limit, float twist);

}  // namespace sinew

// What joints are made from. A joint has a frame on each of its two bodies, and its kind says how B's frame may move in
// A's. Lengths are in metres and angles in radians; on an axis that turns, a force is a torque and a mass an inertia.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <variant>

#include "sinew/physics/body.hpp"

namespace sinew {

/// No bound on a position, a force or a torque. Infinity means the same.
inline constexpr float no_limit = std::numeric_limits<float>::max();

/// Equal ends lock the axis there. A twist may span any number of turns; a swing must stay within 175 degrees of zero.
struct JointLimit {
  float low = -no_limit;
  float high = no_limit;
};

struct JointSpring {
  float frequency = 10;     ///< In Hz, above zero. One too high for the substep is lowered to what it can hold.
  float damping_ratio = 1;  ///< At 1 it returns as fast as it can without overshooting.
  /// The load that these two are meant for. Zero means the two bodies alone, without whatever else is joined to them.
  float mass = 0;
};

enum class MotorMode : std::uint8_t {
  off,
  velocity,  ///< Reaches the velocity as soon as its greatest force allows.
  position,  ///< A spring towards the position, damped towards the velocity.
};

struct JointMotor {
  MotorMode mode = MotorMode::off;
  float position = 0;
  float velocity = 0;
  JointSpring spring;
  float max_force = no_limit;
};

/// A motor on all three angles at once.
struct RotationMotor {
  MotorMode mode = MotorMode::off;
  Quat rotation;          ///< Of B's frame in A's.
  Vec3 angular_velocity;  ///< Likewise. For a swing-twist in velocity mode, the rates of its three angles.
  JointSpring spring;
  float max_torque = no_limit;  ///< About each axis.
};

/// One way in which a joint can slide or turn.
struct JointAxis {
  JointLimit limit;
  JointMotor motor;
  float friction = 0;  ///< The force that it takes to move it.
};

/// Keeps the frames' origins together.
struct BallJoint {
  RotationMotor motor;
  float friction = 0;  ///< About each axis.
};

/// Turns about X.
struct HingeJoint {
  JointLimit limit;
  JointMotor motor;
  float friction = 0;
};

/// Slides along X.
struct SliderJoint {
  JointLimit limit;
  JointMotor motor;
  float friction = 0;
};

struct FixedJoint {};

/// Acts on the distance between the frames' origins: a rod has equal limits, a cable a low one of zero, and a spring a
/// motor in position mode.
struct DistanceJoint {
  std::optional<JointLimit> limit;  ///< If there is none, it becomes a rod of the length that it has then.
  JointMotor motor;
  float friction = 0;
};

/// A is the chassis and B the wheel, which spins about X, and steers about and travels along the chassis' Y.
struct WheelJoint {
  JointAxis suspension{.motor = {.mode = MotorMode::position, .spring = {.frequency = 5, .damping_ratio = 0.7F}}};
  JointAxis steering{.limit = {0, 0}};
  JointAxis spin;
};

/// A hip or a shoulder: B twists about X, and its X swings away from A's. The four limits on the swing are joined by
/// quarters of ellipses, so equal ones make a cone. Each range of swing must include zero.
struct SwingTwistJoint {
  JointLimit twist;
  JointLimit swing_y;  ///< About A's Y.
  JointLimit swing_z;
  RotationMotor motor;
  float friction = 0;  ///< On each angle.
};

/// Each axis is free until it is limited or locked. The angles are those of a swing-twist, limited one by one.
struct SixDofJoint {
  JointAxis x, y, z;
  JointAxis twist, swing_y, swing_z;
};

/// Later releases may add kinds.
using JointKind = std::variant<BallJoint, HingeJoint, SliderJoint, FixedJoint, DistanceJoint, WheelJoint,
                               SwingTwistJoint, SixDofJoint>;

/// From the joint's space to each body's.
struct JointFrames {
  RigidTransform on_a;
  RigidTransform on_b;
};

/// The joint is destroyed after a step in which its mean force or torque was greater.
struct JointStrength {
  float force = no_limit;
  float torque = no_limit;
};

struct JointDef {
  BodyId body_a;  ///< Either may be left out, to join the other to the world.
  BodyId body_b;

  // Both frames, in world space as the bodies stand. So every position and angle starts at zero.
  Vec3 anchor;
  std::optional<Vec3> anchor_b;  ///< The origin of B's frame, if it is not `anchor`.
  Vec3 axis = x_axis;            ///< X, of any length but zero.
  Vec3 normal = y_axis;  ///< Y is the nearest direction to this at a right angle to X, or any if they are in line.

  std::optional<JointFrames> frames;  ///< Takes the place of the four fields above, however the bodies stand.

  JointKind kind;
  JointStrength strength;
  bool bodies_collide = false;
  std::uint64_t user_value = 0;  ///< The game's own. The event of its breaking hands it back.
};

/// How B's frame stands and moves in A's.
struct JointState {
  RigidTransform transform;
  Vec3 angles;  ///< The twist, which is a hinge's angle and counts whole turns; then the swings about Y and Z.
  Vec3 linear_velocity;
  Vec3 angular_velocity;
};

/// What a joint did to B, on average over the last step that solved it. In world space, at the origin of B's frame.
struct JointReaction {
  Vec3 force;
  Vec3 torque;
};

}  // namespace sinew

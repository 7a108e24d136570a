#include "physics/joint_axes.hpp"

namespace sinew {
namespace {

constexpr JointAxis locked{.limit = {0, 0}};

/// A twist with less room than this is measured from the middle of its range, so that not even a body that is moved by
/// hand can wind it up by a turn. The rest of the circle is the margin by which it may overshoot.
constexpr float max_uncounted_range = 1.5F * pi;

constexpr float min_plump_swing = radians(15);

bool counts_turns(JointLimit limit) { return limit.high / 2 - limit.low / 2 > max_uncounted_range / 2; }

void drive_angles(JointPlan& plan, const RotationMotor& motor, float friction, const AngleTargets& targets) {
  for (int i = 0; i < 3; ++i) {
    JointAxis& axis = plan.axes[twist_axis + i];
    axis.motor = {motor.mode, targets.angles[i], targets.rates[i], motor.spring, motor.max_torque};
    axis.friction = friction;
  }
}

struct Planner {
  JointPlan operator()(const BallJoint& ball) const {
    const bool has_pose = ball.motor.mode == MotorMode::position;
    JointPlan plan{{locked, locked, locked}, frame_angles | (has_pose ? rotation_vector : 0)};
    if (has_pose) plan.rest = normalize(ball.motor.rotation);
    drive_angles(plan, ball.motor, ball.friction, {{}, rotate(inverse(plan.rest), ball.motor.angular_velocity)});
    return plan;
  }
  JointPlan operator()(const HingeJoint& hinge) const {
    return {{locked, locked, locked, {hinge.limit, hinge.motor, hinge.friction}, locked, locked}};
  }
  JointPlan operator()(const SliderJoint& slider) const {
    return {{{slider.limit, slider.motor, slider.friction}, locked, locked, locked, locked, locked}};
  }
  JointPlan operator()(const FixedJoint& /*fixed*/) const { return {{locked, locked, locked, locked, locked, locked}}; }
  JointPlan operator()(const DistanceJoint& distance) const {
    // The anchors may pass through each other, so a least length of zero is no stop.
    JointLimit limit = distance.limit.value_or(JointLimit{});
    if (limit.low <= 0) limit.low = -no_limit;
    return {{{limit, distance.motor, distance.friction}}, radial_axis};
  }
  JointPlan operator()(const WheelJoint& wheel) const {
    return {{locked, wheel.suspension, locked, wheel.spin, wheel.steering, locked}};
  }
  JointPlan operator()(const SwingTwistJoint& joint) const {
    const auto is_bounded = [](JointLimit swing) { return swing.low < swing.high && swing.high < pi; };
    JointPlan plan{{locked, locked, locked, {joint.twist}, {joint.swing_y}, {joint.swing_z}},
                   is_bounded(joint.swing_y) && is_bounded(joint.swing_z) ? round_swing : 0};
    const RotationMotor& motor = joint.motor;
    drive_angles(plan, motor, joint.friction,
                 motor.mode == MotorMode::position
                     ? angle_targets(normalize(motor.rotation), motor.angular_velocity, joint.twist, twist)
                     : AngleTargets{{}, motor.angular_velocity});
    return plan;
  }
  JointPlan operator()(const SixDofJoint& joint) const {
    return {{joint.x, joint.y, joint.z, joint.twist, joint.swing_y, joint.swing_z}};
  }

  float twist;
};

std::int32_t features_of(const JointAxis& axis, int index) {
  if (axis.limit.low == axis.limit.high) return locked_axis << index;
  const bool is_limited = axis.limit.low > -no_limit || axis.limit.high < no_limit;
  const bool is_driven = axis.motor.mode != MotorMode::off && axis.motor.max_force > 0;
  return ((is_limited ? limited_axis : 0) | (is_driven ? driven_axis : 0) | (axis.friction > 0 ? rubbing_axis : 0))
             << index |
         (is_driven && axis.motor.velocity != 0 ? running_motor : 0);
}

/// The ellipse needs the limits on each swing only where it is cut off, or so thin that its tangent is a poor guide.
bool is_plump(JointLimit y, JointLimit z) {
  const float least = min(min(-y.low, y.high), min(-z.low, z.high));
  return least >= min_plump_swing && 2 * least >= max(max(-y.low, y.high), max(-z.low, z.high));
}

}  // namespace

JointPlan plan_of(const JointKind& kind, float twist) {
  JointPlan plan = std::visit(Planner{twist}, kind);
  for (int axis = 0; axis < joint_axis_count; ++axis) plan.features |= features_of(plan.axes[axis], axis);
  if ((plan.features & round_swing) != 0 && is_plump(plan.axes[swing_y_axis].limit, plan.axes[swing_z_axis].limit)) {
    plan.features &= ~(limited_axis << swing_y_axis | limited_axis << swing_z_axis);
  }
  if ((plan.features & pinned_anchor) != pinned_anchor && (plan.features & radial_axis) == 0)
    plan.features |= sliding_anchor;
  if ((plan.features & (frame_angles | radial_axis)) == 0 && counts_turns(plan.axes[twist_axis].limit)) {
    plan.features |= counted_turns;
  }
  return plan;
}

bool is_plain_ball(const JointKind& kind) {
  const auto* ball = std::get_if<BallJoint>(&kind);
  return ball != nullptr && ball->motor.mode == MotorMode::off && ball->friction == 0;
}

Vec3 joint_angles(Quat rotation, float twist_reference) {
  const Quat q = rotation.w < 0 ? -rotation : rotation;
  const float twist = 2 * atan2(q.x, q.w);
  const float swing = 2 * atan2(length(Vec2{q.y, q.z}), length(Vec2{q.x, q.w}));
  const Vec2 axis = normalize(Vec2{q.y * q.w - q.z * q.x, q.z * q.w + q.y * q.x}, {1, 0});
  return {twist + 2 * pi * floor((twist_reference - twist) / (2 * pi) + 0.5F), swing * axis.x, swing * axis.y};
}

AngleTargets angle_targets(Quat rotation, Vec3 angular_velocity, JointLimit twist_limit, float twist) {
  // Half a turn inside each limit, so that the turn nearest to it is in range.
  const bool has_choice = twist_limit.low + pi < twist_limit.high - pi;
  const Vec3 angles = joint_angles(rotation, has_choice ? clamp(twist, twist_limit.low + pi, twist_limit.high - pi)
                                                        : (twist_limit.low + twist_limit.high) / 2);
  const float speed = length(angular_velocity);
  if (speed < 1e-6F) return {angles, {}};
  const float moment = 4e-3F / speed;
  return {angles, (joint_angles(integrate(rotation, angular_velocity, moment), angles.x) - angles) / moment};
}

float twist_reference(JointLimit limit, float twist) {
  return counts_turns(limit) ? twist : (limit.low + limit.high) / 2;
}

}  // namespace sinew

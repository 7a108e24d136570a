#include "physics/joint_checks.hpp"

#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "physics/limits.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

/// At half a turn a swing has no direction, and the twist no meaning.
constexpr float max_swing = radians(175);
constexpr float max_frequency = 1e6F;
constexpr float max_damping_ratio = 1e3F;
constexpr float max_spring_mass = 1e15F;

/// Infinity is allowed.
Result<void> check_force(std::string_view name, float force) {
  if (force >= 0) return {};
  return make_error(ErrorCode::invalid_argument, "the ", name, " is ", force, ", but must be zero or more");
}

bool is_unlimited(JointLimit limit) { return limit.low <= -no_limit && limit.high >= no_limit; }

Result<void> check_limit(JointLimit limit) {
  if (!(limit.low <= -no_limit)) SINEW_TRY(check_range("low limit", limit.low, -max_coordinate, max_coordinate));
  if (!(limit.high >= no_limit)) SINEW_TRY(check_range("high limit", limit.high, -max_coordinate, max_coordinate));
  if (limit.low <= limit.high) return {};
  return make_error(ErrorCode::invalid_argument, "the low limit, ", limit.low, ", is above the high one, ", limit.high);
}

/// `inside` is how near to zero each end may come.
Result<void> check_swing(JointLimit limit, float inside) {
  SINEW_TRY(check_limit(limit));
  if (is_unlimited(limit)) return {};
  SINEW_TRY(check_range("low limit of a swing", limit.low, -max_swing, inside));
  return check_range("high limit of a swing", limit.high, 0 - inside, max_swing);
}

Result<void> check_motor(const JointMotor& motor) {
  if (motor.mode > MotorMode::position) {
    return make_error(ErrorCode::invalid_argument, "there is no motor mode ", static_cast<int>(motor.mode));
  }
  SINEW_TRY(check_target(motor.position, motor.velocity));
  SINEW_TRY(check_range("spring's frequency", motor.spring.frequency, 1 / max_frequency, max_frequency));
  SINEW_TRY(check_range("spring's damping ratio", motor.spring.damping_ratio, 0, max_damping_ratio));
  SINEW_TRY(check_range("spring's mass", motor.spring.mass, 0, max_spring_mass));
  return check_force("motor's greatest force", motor.max_force);
}

Result<void> check_axis(const JointAxis& axis) {
  SINEW_TRY(check_limit(axis.limit));
  SINEW_TRY(check_motor(axis.motor));
  return check_force("joint's friction", axis.friction);
}

Result<void> check_swing_axis(const JointAxis& axis) {
  SINEW_TRY(check_axis(axis));
  return check_swing(axis.limit, max_swing);
}

Result<void> check_turning(const RotationMotor& motor, float friction) {
  SINEW_TRY(check_target(motor.rotation, motor.angular_velocity));
  return check_axis(
      {.motor = {.mode = motor.mode, .spring = motor.spring, .max_force = motor.max_torque}, .friction = friction});
}

struct KindChecker {
  Result<void> operator()(const BallJoint& joint) const { return check_turning(joint.motor, joint.friction); }
  Result<void> operator()(const HingeJoint& joint) const {
    return check_axis({joint.limit, joint.motor, joint.friction});
  }
  Result<void> operator()(const SliderJoint& joint) const {
    return check_axis({joint.limit, joint.motor, joint.friction});
  }
  Result<void> operator()(const FixedJoint& /*joint*/) const { return {}; }
  Result<void> operator()(const DistanceJoint& joint) const {
    const JointLimit limit = joint.limit.value_or(JointLimit{});
    SINEW_TRY(check_axis({limit, joint.motor, joint.friction}));
    if (limit.high > 0) return {};
    return make_error(ErrorCode::invalid_argument, "a distance joint needs a length above zero; use a ball joint");
  }
  Result<void> operator()(const WheelJoint& joint) const {
    SINEW_TRY(check_axis(joint.suspension));
    SINEW_TRY(check_swing_axis(joint.steering));
    return check_axis(joint.spin);
  }
  Result<void> operator()(const SwingTwistJoint& joint) const {
    SINEW_TRY(check_limit(joint.twist));
    SINEW_TRY(check_swing(joint.swing_y, 0));
    SINEW_TRY(check_swing(joint.swing_z, 0));
    return check_turning(joint.motor, joint.friction);
  }
  Result<void> operator()(const SixDofJoint& joint) const {
    for (const JointAxis* axis : {&joint.x, &joint.y, &joint.z, &joint.twist}) SINEW_TRY(check_axis(*axis));
    SINEW_TRY(check_swing_axis(joint.swing_y));
    SINEW_TRY(check_swing_axis(joint.swing_z));

    // The swing is the length of the two together.
    const auto widest = [](JointLimit limit) { return is_unlimited(limit) ? 0 : max(-limit.low, limit.high); };
    return check_range("widest swing that the two limits allow together",
                       length(Vec2{widest(joint.swing_y.limit), widest(joint.swing_z.limit)}), 0, max_swing);
  }
};

}  // namespace

Result<void> check(const JointDef& def) {
  SINEW_TRY(check_position("anchor", def.anchor));
  if (def.anchor_b) SINEW_TRY(check_position("second anchor", *def.anchor_b));
  SINEW_TRY(check_components("joint's axis", def.axis, max_coordinate));
  SINEW_TRY(check_components("joint's normal", def.normal, max_coordinate));
  if (normalize(def.axis) == Vec3{}) return make_error(ErrorCode::invalid_argument, "the joint's axis has no length");
  if (def.frames) SINEW_TRY(check(*def.frames));
  SINEW_TRY(check(def.kind));
  return check(def.strength);
}

Result<void> check(const JointKind& kind) { return std::visit(KindChecker{}, kind); }

Result<void> check(const JointFrames& frames) {
  for (const RigidTransform& frame : {frames.on_a, frames.on_b}) {
    SINEW_TRY(check_position("position of a joint's frame", frame.position));
    SINEW_TRY(check_rotation("rotation of a joint's frame", frame.rotation));
  }
  return {};
}

Result<void> check(JointStrength strength) {
  SINEW_TRY(check_force("force that breaks the joint", strength.force));
  return check_force("torque that breaks the joint", strength.torque);
}

Result<void> check_target(float position, float velocity) {
  SINEW_TRY(check_range("motor's position", position, -max_coordinate, max_coordinate));
  return check_range("motor's velocity", velocity, -max_speed, max_speed);
}

Result<void> check_target(Quat rotation, Vec3 angular_velocity) {
  SINEW_TRY(check_rotation("motor's rotation", rotation));
  return check_components("motor's angular velocity", angular_velocity, max_speed);
}

}  // namespace sinew

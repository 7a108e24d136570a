#include <algorithm>

#include "core/float_mode.hpp"
#include "physics/joint_checks.hpp"
#include "physics/lookup.hpp"

namespace sinew {
namespace {

/// In metres. The direction of a shorter rod would be lost in rounding.
constexpr float min_rod_length = 1e-5F;

Result<std::int32_t> find(const Simulation& simulation, JointId id) {
  return find(simulation.joints().ids(), id, "joint");
}

/// `nobody` stands for the world.
Result<std::int32_t> find_end(const Simulation& simulation, BodyId id) {
  if (id == BodyId{}) return nobody;
  return find(simulation, id);
}

std::int32_t ground_of(Simulation& simulation) {
  if (!simulation.bodies().ids().contains(simulation.joints().ground())) {
    simulation.joints().set_ground(simulation.add_body({.type = BodyType::static_body}));
  }
  return static_cast<std::int32_t>(simulation.joints().ground().index);
}

Quat rotation_of(Vec3 axis, Vec3 normal) {
  const Quat onto_axis = rotation_between(x_axis, axis);
  const Vec3 local = rotate(inverse(onto_axis), normalize(normal));
  const bool is_in_line = length(Vec2{local.y, local.z}) < 1e-4F;
  return is_in_line ? onto_axis : normalize(onto_axis * to_quat(AxisAngle{x_axis, atan2(local.z, local.y)}));
}

/// Subtracts first, which keeps the frame exact far from the origin.
RigidTransform frame_on(const Bodies& bodies, std::int32_t body, const RigidTransform& in_world) {
  if (body == nobody) return in_world;
  const RigidTransform pose = bodies.pose(body);
  return bodies[body].mass_frame * RigidTransform{rotate(inverse(pose.rotation), in_world.position - pose.position),
                                                  inverse(pose.rotation) * in_world.rotation};
}

JointFrames normalized(const JointFrames& frames) {
  return {{frames.on_a.position, normalize(frames.on_a.rotation)},
          {frames.on_b.position, normalize(frames.on_b.rotation)}};
}

JointFrames frames_of(const JointDef& def, const Bodies& bodies, std::int32_t a, std::int32_t b) {
  if (def.frames) return normalized(*def.frames);
  const Quat rotation = rotation_of(def.axis, def.normal);
  return {frame_on(bodies, a, {def.anchor, rotation}),
          frame_on(bodies, b, {def.anchor_b.value_or(def.anchor), rotation})};
}

/// Gives a distance joint that has no limit the length that it has now.
Result<void> measure_rod(const Joint& joint, JointKind& kind, const Bodies& bodies) {
  auto* rod = std::get_if<DistanceJoint>(&kind);
  if (rod == nullptr || rod->limit) return {};
  const auto anchor = [&](std::int32_t body, Vec3 local) {
    return body == nobody ? local : transform_point(bodies.transform(body), local);
  };
  const float span =
      distance(anchor(joint.body_a, joint.frames.on_a.position), anchor(joint.body_b, joint.frames.on_b.position));
  rod->limit = {span, span};
  if (span >= min_rod_length) return {};
  return make_error(ErrorCode::invalid_argument, "the rod has no length; give it an anchor_b, or use a ball joint");
}

void wake_ends(Simulation& simulation, std::int32_t joint) {
  simulation.wake(simulation.joints()[joint].body_a);
  simulation.wake(simulation.joints()[joint].body_b);
}

JointMotor* sole_motor(JointKind& kind) {
  if (auto* hinge = std::get_if<HingeJoint>(&kind)) return &hinge->motor;
  if (auto* slider = std::get_if<SliderJoint>(&kind)) return &slider->motor;
  if (auto* distance = std::get_if<DistanceJoint>(&kind)) return &distance->motor;
  return nullptr;
}

RotationMotor* rotation_motor(JointKind& kind) {
  if (auto* ball = std::get_if<BallJoint>(&kind)) return &ball->motor;
  if (auto* swing_twist = std::get_if<SwingTwistJoint>(&kind)) return &swing_twist->motor;
  return nullptr;
}

/// Aims motors that take angles. Returns false if the kind has none.
bool aim_angles(JointKind& kind, Quat rotation, Vec3 angular_velocity, float twist) {
  if (auto* hinge = std::get_if<HingeJoint>(&kind)) {
    hinge->motor.position = angle_targets(rotation, {}, hinge->limit, twist).angles.x;
    hinge->motor.velocity = angular_velocity.x;
    return true;
  }
  auto* six = std::get_if<SixDofJoint>(&kind);
  if (six == nullptr) return false;
  const AngleTargets targets = angle_targets(rotation, angular_velocity, six->twist.limit, twist);
  int axis = 0;
  for (JointMotor* motor : {&six->twist.motor, &six->swing_y.motor, &six->swing_z.motor}) {
    motor->position = targets.angles[axis];
    motor->velocity = targets.rates[axis++];
  }
  return true;
}

}  // namespace

WorldJoints World::joints() { return WorldJoints(*state_); }
ConstWorldJoints World::joints() const { return ConstWorldJoints(*state_); }

Result<JointDef> ConstWorldJoints::def(JointId joint) const {
  SINEW_ASSIGN(const std::int32_t index, find(*simulation_, joint));
  const Joints& joints = simulation_->joints();
  const Joint& entry = joints[index];
  return JointDef{.body_a = joints.public_id(entry.body_a),
                  .body_b = joints.public_id(entry.body_b),
                  .frames = entry.frames,
                  .kind = entry.kind.unpacked(),
                  .strength = entry.strength,
                  .bodies_collide = entry.bodies_collide,
                  .user_value = entry.user_value};
}

Result<JointState> ConstWorldJoints::state(JointId joint) const {
  SINEW_ASSIGN(const std::int32_t index, find(*simulation_, joint));
  const StandardFloatMode mode;
  return simulation_->joints().state(index);
}

Result<JointReaction> ConstWorldJoints::reaction(JointId joint) const {
  SINEW_ASSIGN(const std::int32_t index, find(*simulation_, joint));
  const StandardFloatMode mode;
  return simulation_->joints().reaction(index);
}

Result<std::vector<JointId>> ConstWorldJoints::of(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*simulation_, body));
  std::vector<JointId> joints = simulation_->joints().of(index);
  std::ranges::sort(joints);
  return joints;
}

Result<JointId> WorldJoints::create(const JointDef& def) const {
  SINEW_ASSIGN(const std::int32_t a, find_end(*editable_, def.body_a));
  SINEW_ASSIGN(const std::int32_t b, find_end(*editable_, def.body_b));
  const StandardFloatMode mode;
  SINEW_TRY(check(def));
  if (a == b) {
    return make_error(ErrorCode::invalid_argument, "a joint needs two bodies, but both are ",
                      a == nobody ? "the world" : concatenate("body ", a));
  }
  Joint joint{none, a, b, frames_of(def, editable_->bodies(), a, b), def.strength, def.bodies_collide, def.user_value};
  JointKind kind = def.kind;
  SINEW_TRY(measure_rod(joint, kind, editable_->bodies()));
  if (a == nobody) joint.body_a = ground_of(*editable_);
  if (b == nobody) joint.body_b = ground_of(*editable_);
  editable_->wake(joint.body_a);
  editable_->wake(joint.body_b);
  return editable_->joints().add(joint, kind);
}

Result<void> WorldJoints::destroy(JointId joint) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  const StandardFloatMode mode;
  wake_ends(*editable_, index);
  editable_->joints().remove(index);
  return {};
}

Result<void> WorldJoints::set_kind(JointId joint, const JointKind& kind) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  const StandardFloatMode mode;
  SINEW_TRY(check(kind));
  JointKind measured = kind;
  SINEW_TRY(measure_rod(editable_->joints()[index], measured, editable_->bodies()));
  wake_ends(*editable_, index);
  editable_->joints().set_kind(index, measured);
  return {};
}

Result<void> WorldJoints::set_frames(JointId joint, const JointFrames& frames) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  const StandardFloatMode mode;
  SINEW_TRY(check(frames));
  wake_ends(*editable_, index);
  editable_->joints().set_frames(index, normalized(frames));
  return {};
}

Result<void> WorldJoints::set_strength(JointId joint, JointStrength strength) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  const StandardFloatMode mode;
  SINEW_TRY(check(strength));
  wake_ends(*editable_, index);
  editable_->joints().set_strength(index, strength);
  return {};
}

Result<void> WorldJoints::set_bodies_collide(JointId joint, bool collide) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  const StandardFloatMode mode;
  wake_ends(*editable_, index);
  editable_->joints().set_bodies_collide(index, collide);
  return {};
}

Result<void> WorldJoints::set_user_value(JointId joint, std::uint64_t value) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  editable_->joints().set_user_value(index, value);
  return {};
}

Result<void> WorldJoints::set_target(JointId joint, float position, float velocity) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  const StandardFloatMode mode;
  SINEW_TRY(check_target(position, velocity));
  JointKind kind = editable_->joints()[index].kind.unpacked();
  JointMotor* motor = sole_motor(kind);
  if (motor == nullptr) {
    return make_error(ErrorCode::invalid_argument, "joint ", index, " is not a hinge, a slider or a distance joint");
  }
  motor->position = position;
  motor->velocity = velocity;
  if (editable_->joints().set_targets(index, kind)) wake_ends(*editable_, index);
  return {};
}

Result<void> WorldJoints::set_target_rotation(JointId joint, Quat rotation, Vec3 angular_velocity) const {
  SINEW_ASSIGN(const std::int32_t index, find(*editable_, joint));
  const StandardFloatMode mode;
  SINEW_TRY(check_target(rotation, angular_velocity));
  Joints& joints = editable_->joints();
  JointKind kind = joints[index].kind.unpacked();
  if (RotationMotor* motor = rotation_motor(kind)) {
    motor->rotation = rotation;
    motor->angular_velocity = angular_velocity;
  } else if (!aim_angles(kind, normalize(rotation), angular_velocity, joints.twist_reference_of(joints[index]))) {
    return make_error(ErrorCode::invalid_argument, "joint ", index, " has no motor that a rotation can aim");
  }
  if (joints.set_targets(index, kind)) wake_ends(*editable_, index);
  return {};
}

}  // namespace sinew

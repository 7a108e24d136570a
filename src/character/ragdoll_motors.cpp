// Aiming a ragdoll's joints and bodies at their goals.
#include <utility>

#include "character/ragdoll_state.hpp"
#include "physics/limits.hpp"

namespace sinew {
namespace {

// At a strength of 1. The springs are in Hz and critically damped, for the whole limb or the whole body.
constexpr float motor_frequency = 6;
constexpr float pelvis_frequency = 1.5F;
/// A motor can hold its limb level against this acceleration, in m/s^2.
constexpr float motor_effort = 60;
constexpr float pelvis_effort = 60;
/// Knees and ankles are sized for the body above them, and not just for the little that hangs below.
constexpr float stance_strength = 4;
constexpr float lost_damping = 0.7F;
constexpr float standard_gravity = 9.81F;

/// A kinematic body this near to a goal that stands still has arrived, in metres or radians.
constexpr float arrival_distance = 1e-4F;

/// The rotation within the limits that is nearest, or nearly so, to `rotation`.
Quat within_limits(Quat rotation, const RagdollJoint& link) {
  const Vec3 angles = joint_angles(rotation, (link.twist.low + link.twist.high) / 2);
  Vec3 allowed{clamp(angles.x, link.twist.low, link.twist.high), clamp(angles.y, link.swing_y.low, link.swing_y.high),
               clamp(angles.z, link.swing_z.low, link.swing_z.high)};
  const auto share = [](float swing, AngleRange range) {
    return swing == 0 ? 0 : swing / (swing < 0 ? range.low : range.high);
  };
  const float reach = length(Vec2{share(allowed.y, link.swing_y), share(allowed.z, link.swing_z)});
  if (reach > 1) allowed = {allowed.x, allowed.y / reach, allowed.z / reach};
  if (allowed == angles) return rotation;
  return from_rotation_vector({0, allowed.y, allowed.z}) * to_quat(AxisAngle{x_axis, allowed.x});
}

JointLimit to_limit(AngleRange range) { return {range.low, range.high}; }

JointSpring spring_of(float frequency, float strength, float mass) { return {frequency * sqrt(strength), 1, mass}; }

bool is_same(const SwingTwistJoint& a, const SwingTwistJoint& b) {
  return a.motor.rotation == b.motor.rotation && a.motor.angular_velocity == b.motor.angular_velocity &&
         a.motor.max_torque == b.motor.max_torque && a.friction == b.friction;
}

}  // namespace

// Clips bend joints further than anatomy allows. Turning the parent's frame by the excess lets the body follow, and
// lets it go limp in such a pose without being kicked out of it.
void RagdollState::fit_joint(int part, const RigidTransform& in_parent) {
  parts_[part].anchor = in_parent.position;
  fit_limits(part, in_parent.rotation);
}

void RagdollState::fit_limits(int part, Quat in_parent) {
  const RagdollJoint link = scaled_by(rig_->parts[part].link, whole_.scale);
  const Quat rotation = inverse(link.parent_axes) * in_parent * link.axes, allowed = within_limits(rotation, link);
  parts_[part].excess = allowed == rotation ? Quat{} : normalize(rotation * inverse(allowed));
}

// A motor keeps one target through a tick, so it is given the middle of the goal's stride.
JointDef RagdollState::joint_def(int index) const {
  const PartState& part = parts_[index];
  const RigPart& limb = rig_->parts[index];
  const RagdollJoint link = scaled_by(limb.link, whole_.scale);
  const Quat frame = link.parent_axes * part.excess;
  const float strength = present_strength(index) * (is_gliding(index, part.role) ? stance_strength : 1);
  const float moment = *def_.mass * limb.limb_moment * abs(whole_.scale);

  SwingTwistJoint kind{to_limit(link.twist), to_limit(link.swing_y), to_limit(link.swing_z)};
  kind.friction = def_.joint_friction * moment * standard_gravity * max(1 - strength, 0);
  kind.motor.max_torque = strength * moment * motor_effort;
  if (strength > 0) {
    const Stride& parent = parts_[limb.parent].goal;
    const auto in_frame = [&](const RigidTransform& above, const RigidTransform& own) {
      return RigidTransform{{}, inverse(above.rotation * frame) * own.rotation * link.axes};
    };
    const Stride turn{in_frame(parent.before, part.goal.before), in_frame(parent.now, part.goal.now)};
    kind.motor.mode = MotorMode::position;
    kind.motor.rotation = nlerp(turn.before.rotation, turn.now.rotation, 0.5F);
    kind.motor.angular_velocity = turn.velocity(whole_.tick).angular;
    kind.motor.spring = spring_of(motor_frequency, strength, *def_.mass * limb.limb_inertia * square(whole_.scale));
    // A struck muscle also loses its tone, or the blow would be over before it could be seen.
    kind.motor.spring.frequency *= sqrt(1 - part.present_weakness());
    kind.motor.spring.damping_ratio -= part.present_weakness() * lost_damping;
  }
  return {.frames = JointFrames{{part.anchor, frame}, {{}, link.axes}}, .kind = kind};
}

bool RagdollState::is_joint_in_use(int part) const {
  return parts_[part].has(has_joint) && (parts_[part].role & parts_[parent_of(part)].role & is_kinematic) == 0;
}

bool RagdollState::steer(int part) {
  if (part == 0) return steer_pelvis();
  if (!is_joint_in_use(part)) return false;
  const JointDef def = joint_def(part);
  const auto index = static_cast<std::int32_t>(joints_[part].index);
  const Joint& joint = simulation_->joints()[index];
  if (joint.frames.on_a == def.frames->on_a &&
      is_same(*joint.kind.get_if<SwingTwistJoint>(), *std::get_if<SwingTwistJoint>(&def.kind))) {
    return false;
  }
  simulation_->joints().steer(index, *def.frames, def.kind);
  return true;
}

bool RagdollState::has_pelvis_spring() const {
  const Joints& joints = simulation_->joints();
  if (!joints.ids().contains(whole_.pelvis_spring)) return false;
  const Joint& joint = joints[static_cast<std::int32_t>(whole_.pelvis_spring.index)];
  return joint.body_b == body_of(0) && joint.kind.get_if<SixDofJoint>() != nullptr;
}

void RagdollState::fit_pelvis_spring() {
  if (parts_[0].has(is_driven) == has_pelvis_spring()) return;
  WorldJoints joints = roster_.lock()->joints;
  if (has_pelvis_spring()) {
    static_cast<void>(joints.destroy(std::exchange(whole_.pelvis_spring, {})));  // It has just been found.
    return;
  }
  const JointDef def{.body_b = bodies_[0], .frames = JointFrames{}, .kind = SixDofJoint{}, .bodies_collide = true};
  if (const Result<JointId> made = joints.create(def)) whole_.pelvis_spring = *made;
}

bool RagdollState::steer_pelvis() {
  if (!has_pelvis_spring()) return false;
  const Stride& goal = parts_[0].goal;
  const RigidTransform middle = nlerp(goal.before, goal.now, 0.5F);
  const Screw velocity = rotate(inverse(middle.rotation), goal.velocity(whole_.tick));
  const float strength = present_strength(0), mass = *def_.mass, scale = abs(whole_.scale);
  const auto axis = [strength](float speed, float load, float moment) {
    if (strength == 0) return JointAxis{};
    return JointAxis{.motor = {MotorMode::position, 0, speed, spring_of(pelvis_frequency, strength, load),
                               strength * moment * pelvis_effort}};
  };
  const auto slide = [&](float speed) { return axis(speed, mass, mass); };
  const auto turn = [&](float speed) {
    return axis(speed, mass * rig_->parts[0].limb_inertia * square(scale), mass * rig_->parts[0].limb_moment * scale);
  };
  const SixDofJoint kind{slide(velocity.linear.x), slide(velocity.linear.y), slide(velocity.linear.z),
                         turn(velocity.angular.x), turn(velocity.angular.y), turn(velocity.angular.z)};

  const auto index = static_cast<std::int32_t>(whole_.pelvis_spring.index);
  const Joint& joint = simulation_->joints()[index];
  const SixDofJoint& old = *joint.kind.get_if<SixDofJoint>();
  if (joint.frames.on_a == middle && velocity == Screw{} && old.x.motor.max_force == kind.x.motor.max_force)
    return false;
  simulation_->joints().steer(index, {middle, {}}, kind);
  return true;
}

void RagdollState::note_goal_velocity(int part) {
  const Stride& goal = parts_[part].goal;
  const Vec3 center = scaled_by(rig_->parts[part].center, whole_.scale);
  Screw& velocity = parts_[part].goal_velocity = goal.velocity(whole_.tick);
  velocity.linear += (rotate(goal.now.rotation, center) - rotate(goal.before.rotation, center)) / whole_.tick;
}

bool RagdollState::move_body(int index) {
  PartState& part = parts_[index];
  const Screw last = part.goal_velocity;
  note_goal_velocity(index);
  if (!part.has(has_body) || part.support == 0) return false;

  const Screw before = velocity_of(index);
  Screw after{before.linear + (part.goal_velocity.linear - last.linear) * part.support,
              before.angular + (part.goal_velocity.angular - last.angular) * part.support};
  if (part.has(is_kinematic)) {
    const Stride way{simulation_->bodies().pose(body_of(index)), part.goal.now};
    after = way.velocity(whole_.tick);
    const float way_to_go = (length(after.linear) + length(after.angular)) * whole_.tick;
    if (part.goal.now == part.goal.before && way_to_go < arrival_distance) after = {};
  }
  if (!(length(after.linear) + length(after.angular) < max_speed / 2)) after = {};
  if (after == before) return part.has(is_kinematic) && after != Screw{};
  simulation_->bodies().set_velocity(body_of(index), after.linear, after.angular);
  return true;
}

}  // namespace sinew

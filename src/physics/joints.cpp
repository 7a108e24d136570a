#include "physics/joints.hpp"

#include <algorithm>

#include "physics/broad_phase.hpp"
#include "physics/event_log.hpp"
#include "physics/joint_lane.hpp"
#include "physics/narrow_phase.hpp"
#include "physics/sleep.hpp"

namespace sinew {
namespace {

/// A motor that comes this much nearer to its position, in metres or radians, is still on its way.
constexpr float min_motor_progress = 2e-4F;

int breakable(JointStrength strength) { return strength.force < no_limit || strength.torque < no_limit ? 1 : 0; }

void write_arms(JointAnchors& anchors, int lane, const RigidTransform& frame_a, const RigidTransform& frame_b) {
  set_lane(anchors.local_arm_a, lane, frame_a.position);
  set_lane(anchors.local_arm_b, lane, frame_b.position);
}

}  // namespace

Joints::Joints(const Bodies& bodies, ConstraintGraph& graph, BroadPhase& broad_phase, NarrowPhase& narrow_phase,
               Allocator* allocator)
    : bodies_(bodies),
      graph_(graph),
      broad_phase_(broad_phase),
      narrow_phase_(narrow_phase),
      joints_(allocator),
      kinds_(allocator),
      trees_(allocator) {}

JointId Joints::add(Joint joint, const JointKind& kind) {
  joint.kind.assign(kind, kinds_);
  const JointId id = joints_.insert(joint);
  breakable_count_ += breakable(joint.strength);
  if (!joint.bodies_collide) count_separation(joint, 1);
  add_link(static_cast<std::int32_t>(id.index), kind);
  return id;
}

void Joints::remove(std::int32_t joint) {
  set_strength(joint, {});
  set_bodies_collide(joint, true);
  graph_.remove(joints_[joint].link);
  joints_[joint].kind.clear(kinds_);
  joints_.erase(joints_.id_at(joint));
}

void Joints::finish_restore() {
  breakable_count_ = separating_count_ = 0;
  for (std::uint32_t joint = 0; joint < joints_.slot_count(); ++joint) {
    if (!joints_.is_live(joint)) continue;
    breakable_count_ += breakable(joints_[joint].strength);
    separating_count_ += joints_[joint].bodies_collide ? 0 : 1;
  }
}

void Joints::add_link(std::int32_t joint, const JointKind& kind) {
  Joint& entry = joints_[joint];
  entry.link = graph_.add(LinkKind::joint, entry.body_a, entry.body_b, joint,
                          is_plain_ball(kind) ? ball_layout : general_layout);
  const JointLimit limit = plan_of(kind, 0).axes[twist_axis].limit;
  write_lane(entry, kind, angle_targets(relative_transform(entry).rotation, {}, limit, 0).angles.x);
}

void Joints::write_lane(const Joint& joint, const JointKind& kind, float twist) {
  const RigidTransform frame_a = inverse(bodies_[joint.body_a].mass_frame) * joint.frames.on_a;
  const RigidTransform frame_b = inverse(bodies_[joint.body_b].mass_frame) * joint.frames.on_b;
  if (is_plain_ball(kind)) {
    const auto [block, lane] = graph_.joint_lane<BallJointBlock>(joint.link);
    return write_arms(block.anchors, lane, frame_a, frame_b);
  }
  const JointPlan plan = plan_of(kind, twist);
  const auto [block, lane] = graph_.joint_lane<GeneralJointBlock>(joint.link);
  write_arms(block.anchors, lane, frame_a, frame_b);
  set_lane(block.local_rotation_a, lane, frame_a.rotation * plan.rest);
  set_lane(block.local_rotation_b, lane, frame_b.rotation);
  block.twist_reference[lane] = twist_reference(plan.axes[twist_axis].limit, twist);
  if (needs_drives(plan)) graph_.general_joints_with(joint.link).annex_of(block);
  write_axes({block, lane}, plan);
}

void Joints::set_kind(std::int32_t joint, const JointKind& kind) {
  Joint& entry = joints_[joint];
  const float twist = state(joint).angles.x;
  const bool keeps_layout = is_plain_ball(kind) == is_in_ball_layout(entry);
  entry.kind.assign(kind, kinds_);
  if (keeps_layout) return write_lane(entry, kind, twist);

  const auto with_anchors = [&](const auto& visit) {
    if (is_in_ball_layout(entry)) return visit(graph_.joint_lane<BallJointBlock>(entry.link));
    visit(graph_.joint_lane<GeneralJointBlock>(entry.link));
  };
  Vec3 impulse;
  with_anchors([&](auto lane) { impulse = get_lane(lane.block.anchors.impulse, lane.index); });
  graph_.remove(entry.link);
  add_link(joint, kind);
  with_anchors([&](auto lane) { set_lane(lane.block.anchors.impulse, lane.index, impulse); });
}

bool Joints::set_targets(std::int32_t joint, const JointKind& kind) {
  Joint& entry = joints_[joint];
  if (const auto* ball = std::get_if<BallJoint>(&kind)) {
    // Its target is part of its frame.
    const RotationMotor before = entry.kind.get_if<BallJoint>()->motor;
    entry.kind.assign(kind, kinds_);
    const bool is_same =
        before.rotation == ball->motor.rotation && before.angular_velocity == ball->motor.angular_velocity;
    if (is_same || before.mode == MotorMode::off) return false;
    write_lane(entry, kind, 0);
    return true;
  }
  entry.kind.assign(kind, kinds_);
  return write_targets(graph_.joint_lane<GeneralJointBlock>(entry.link), plan_of(kind, twist_reference_of(entry)));
}

void Joints::set_frames(std::int32_t joint, const JointFrames& frames) {
  steer(joint, frames, joints_[joint].kind.unpacked());
}

void Joints::steer(std::int32_t joint, const JointFrames& frames, const JointKind& kind) {
  Joint& entry = joints_[joint];
  entry.frames = frames;
  entry.kind.assign(kind, kinds_);
  write_lane(entry, kind, twist_reference_of(entry));
}

void Joints::set_strength(std::int32_t joint, JointStrength strength) {
  breakable_count_ += breakable(strength) - breakable(joints_[joint].strength);
  joints_[joint].strength = strength;
}

void Joints::follow_mass_frame(std::int32_t body) {
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (const std::int32_t joint = graph_[link].joint; joint != none) set_frames(joint, joints_[joint].frames);
  });
}

void Joints::forget_impulses(std::int32_t joint) {
  const std::int32_t link = joints_[joint].link;
  if (graph_[link].layout == ball_layout) {
    const auto [block, lane] = graph_.joint_lane<BallJointBlock>(link);
    return set_lane(block.anchors.impulse, lane, Vec3{});
  }
  const auto [block, lane] = graph_.joint_lane<GeneralJointBlock>(link);
  set_lane(block.anchors.impulse, lane, Vec3{});
  set_lane(block.angular_impulse, lane, Vec3{});
  block.cone_impulse[lane] = 0;
  for (JointAxisLanes& axis : block.axes) axis.limit_impulse[lane] = 0;
  if (block.annex == nullptr) return;
  for (JointDriveLanes& axis : block.annex->axes) axis.motor_impulse[lane] = axis.friction_impulse[lane] = 0;
}

BodyId Joints::public_id(std::int32_t body) const {
  const BodyId id = bodies_.ids().id_at(body);
  return id == ground_ ? BodyId{} : id;
}

void Joints::set_bodies_collide(std::int32_t joint, bool collide) {
  if (std::exchange(joints_[joint].bodies_collide, collide) != collide)
    count_separation(joints_[joint], collide ? -1 : 1);
}

// The links and shapes of a body that is not dynamic are avoided, since it may have thousands.
void Joints::count_separation(const Joint& joint, int change) {
  separating_count_ += change;
  const bool use_b = bodies_[joint.body_b].type == BodyType::dynamic;
  const std::int32_t body = use_b ? joint.body_b : joint.body_a, other = use_b ? joint.body_a : joint.body_b;
  if (change < 0)
    return bodies_.for_each_collider(body, [&](std::int32_t shape) { broad_phase_.place(shape, bodies_); });
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (graph_[link].joint == none && graph_[link].other_than(body) == other) narrow_phase_.remove_pair(link);
  });
}

bool Joints::is_separated(std::int32_t body_a, std::int32_t body_b) const {
  if (bodies_.kinship(body_a).ignores(bodies_.kinship(body_b))) return true;
  if (!graph_.has_joints(body_a) || !graph_.has_joints(body_b)) return false;
  if (bodies_[body_a].type != BodyType::dynamic) std::swap(body_a, body_b);
  return graph_.any_link(body_a, [&](std::int32_t index) {
    const Link& link = graph_[index];
    return link.joint != none && link.other_than(body_a) == body_b && !joints_[link.joint].bodies_collide;
  });
}

void Joints::keep_motors_awake(Sleep& sleep) {
  for (Color& color : graph_.colors()) {
    for (GeneralJointBlock& block : color.joints.of<GeneralJointBlock>().blocks()) {
      if (block.annex == nullptr) continue;
      for (int lane = 0; lane < block_width; ++lane) {
        if ((block.features[lane] & any_driven_axis) == 0) continue;
        const bool is_nearer = block.distance_to_go[lane] < block.least_distance_to_go[lane] - min_motor_progress;
        if (is_nearer) block.least_distance_to_go[lane] = block.distance_to_go[lane];
        if (!is_nearer && (block.features[lane] & running_motor) == 0) continue;
        for (const std::int32_t body : {block.head.body_a[lane], block.head.body_b[lane]}) {
          if (bodies_.is_awake(body)) sleep.wake(body);
        }
      }
    }
  }
}

void Joints::break_overloaded(EventLog& events) {
  if (breakable_count_ == 0) return;
  const auto first = static_cast<std::ptrdiff_t>(events.broken_joints.size());
  for (const Color& color : graph_.colors()) {
    color.joints.for_each([&](const auto& lanes) {
      for (int item = 0; item < lanes.size(); ++item) {
        const std::int32_t index = graph_[lanes[item].block.head.link[lanes[item].index]].joint;
        const Joint& joint = joints_[index];
        if (breakable(joint.strength) == 0) continue;
        const JointReaction load = reaction(index);
        if (length(load.force) <= joint.strength.force && length(load.torque) <= joint.strength.torque) continue;
        events.broken_joints.push_back(
            {joints_.id_at(index), public_id(joint.body_a), public_id(joint.body_b), joint.user_value});
      }
    });
  }
  const std::span broken = std::span(events.broken_joints).subspan(first);
  std::ranges::sort(broken, {}, &JointBreakEvent::joint);
  for (const JointBreakEvent& event : broken) remove(static_cast<std::int32_t>(event.joint.index));
}

}  // namespace sinew

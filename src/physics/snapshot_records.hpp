// The fields of the records that a snapshot holds, in their stored order. Stored snapshots must stay readable, so a
// change here needs a new snapshot_version.
#pragma once

#include "physics/blocks.hpp"
#include "physics/event_log.hpp"
#include "physics/joint_blocks.hpp"
#include "physics/snapshot_archives.hpp"
#include "sinew/physics/forces.hpp"
#include "sinew/physics/joint.hpp"

namespace sinew {

/// A hash leaves these out, since they may be addresses.
void transfer_user_value(auto& archive, auto& value) {
  if (!archive.is_hashing()) archive(value);
}

void transfer(auto& archive, IsOneOf<JointLimit> auto& limit) { archive(limit.low, limit.high); }

void transfer(auto& archive, IsOneOf<JointMotor> auto& motor) {
  archive(motor.mode, motor.position, motor.velocity, motor.spring.frequency, motor.spring.damping_ratio,
          motor.spring.mass, motor.max_force);
}

void transfer(auto& archive, IsOneOf<RotationMotor> auto& motor) {
  archive(motor.mode, motor.rotation, motor.angular_velocity, motor.spring.frequency, motor.spring.damping_ratio,
          motor.spring.mass, motor.max_torque);
}

void transfer(auto& archive, IsOneOf<JointAxis, HingeJoint, SliderJoint> auto& axis) {
  transfer(archive, axis.limit);
  transfer(archive, axis.motor);
  archive(axis.friction);
}

void transfer(auto& archive, IsOneOf<BallJoint> auto& joint) {
  transfer(archive, joint.motor);
  archive(joint.friction);
}

void transfer(auto& /*archive*/, IsOneOf<FixedJoint> auto& /*joint*/) {}

void transfer(auto& archive, IsOneOf<DistanceJoint> auto& joint) {
  transfer_optional(archive, joint.limit, [&](auto& limit) { transfer(archive, limit); });
  transfer(archive, joint.motor);
  archive(joint.friction);
}

void transfer(auto& archive, IsOneOf<WheelJoint> auto& joint) {
  for (auto* axis : {&joint.suspension, &joint.steering, &joint.spin}) transfer(archive, *axis);
}

void transfer(auto& archive, IsOneOf<SwingTwistJoint> auto& joint) {
  for (auto* limit : {&joint.twist, &joint.swing_y, &joint.swing_z}) transfer(archive, *limit);
  transfer(archive, joint.motor);
  archive(joint.friction);
}

void transfer(auto& archive, IsOneOf<SixDofJoint> auto& joint) {
  for (auto* axis : {&joint.x, &joint.y, &joint.z, &joint.twist, &joint.swing_y, &joint.swing_z}) {
    transfer(archive, *axis);
  }
}

void transfer(auto& archive, IsOneOf<ForceTarget> auto& target) {
  archive(target.kind, target.body, target.particle);
  transfer_optional(archive, target.point);
}

void transfer(auto& archive, IsOneOf<GravityDef> auto& def) {
  transfer(archive, def.target);
  archive(def.acceleration);
}

void transfer(auto& archive, IsOneOf<DragDef> auto& def) {
  transfer(archive, def.target);
  archive(def.linear, def.quadratic, def.wind);
}

void transfer(auto& archive, IsOneOf<SpringDef, BungeeDef> auto& def) {
  for (auto* end : {&def.a, &def.b}) transfer(archive, *end);
  archive(def.rest_length, def.stiffness, def.damping);
}

void transfer(auto& archive, IsOneOf<StiffSpringDef> auto& def) {
  for (auto* end : {&def.a, &def.b}) transfer(archive, *end);
  archive(def.rest_length, def.frequency, def.damping_ratio);
}

void transfer(auto& archive, IsOneOf<BuoyancyDef> auto& def) {
  transfer(archive, def.target);
  archive(def.surface, def.density, def.linear_drag, def.angular_drag, def.current);
}

/// Its generator is in the tables.
void transfer(auto& archive, IsOneOf<CustomForceDef> auto& def) { transfer(archive, def.target); }

void transfer(auto& archive, IsOneOf<ShapeRef> auto& ref) {
  archive(ref.shape, ref.body, ref.shape_value, ref.body_value);
}

void transfer(auto& archive, IsOneOf<ContactEvent> auto& event) {
  archive(event.kind);
  for (auto* ref : {&event.a, &event.b}) transfer(archive, *ref);
}

void transfer(auto& archive, IsOneOf<HitEvent> auto& event) {
  for (auto* ref : {&event.a, &event.b}) transfer(archive, *ref);
  archive(event.point, event.normal, event.speed, event.impulse);
}

void transfer(auto& archive, IsOneOf<SensorEvent> auto& event) {
  archive(event.kind);
  for (auto* ref : {&event.sensor, &event.visitor}) transfer(archive, *ref);
}

void transfer(auto& archive, IsOneOf<JointBreakEvent> auto& event) {
  archive(event.joint, event.body_a, event.body_b, event.user_value);
}

void transfer(auto& archive, IsOneOf<SleepEvent> auto& event) {
  archive(event.body, event.user_value, event.is_asleep);
}
void transfer(auto& archive, IsOneOf<BodyEvent> auto& event) { archive(event.body, event.user_value); }

void transfer_events(auto& archive, auto&... lists) {
  (transfer_list(archive, lists, sizeof(BodyEvent), [&](auto& event) { transfer(archive, event); }), ...);
}

void transfer(auto& archive, IsOneOf<EventLog> auto& log) {
  transfer_events(archive, log.contacts, log.hits, log.sensors, log.broken_joints, log.sleep, log.moved_bodies,
                  log.lost_bodies);
}

// Of each kind of block, the fields that outlast a step.

void list_fields(const auto& fields, IsOneOf<PairWatch> auto& watch) {
  fields(watch.offset, watch.rotation_a, watch.rotation_b, watch.reach_a, watch.reach_b, watch.travel, watch.tolerance);
}

void list_fields(const auto& fields, IsOneOf<NearbyBlock> auto& block) { list_fields(fields, block.watch); }

void list_fields(const auto& fields, IsOneOf<ContactBlock> auto& block) {
  fields(block.normal, block.tangent, block.arm_a, block.arm_b, block.lever, block.separation, block.friction,
         block.twist_radius, block.restitution, block.impulse, block.slip_impulse, block.steady_slip_impulse,
         block.total_impulse, block.landing, block.lift, block.bounce_impulse, block.is_touching);
  list_fields(fields, block.watch);
  fields(block.rolling_friction, block.rolling_impulse, block.surface_velocity);
}

void list_fields(const auto& fields, IsOneOf<JointAnchors> auto& anchors) {
  fields(anchors.local_arm_a, anchors.local_arm_b, anchors.impulse, anchors.total_impulse, anchors.total_time);
}

void list_fields(const auto& fields, IsOneOf<BallJointBlock> auto& block) { list_fields(fields, block.anchors); }

void list_fields(const auto& fields, IsOneOf<GeneralJointBlock> auto& block, auto& drives) {
  list_fields(fields, block.anchors);
  fields(block.features, block.local_rotation_a, block.local_rotation_b, block.twist_reference, block.angular_impulse,
         block.cone_impulse, block.distance_to_go, block.least_distance_to_go, block.total_angular_impulse);
  for (int index = 0; index < joint_axis_count; ++index) {
    auto& axis = block.axes[index];
    auto& drive = drives.axes[index];
    fields(axis.low, axis.high, drive.target, drive.target_velocity, drive.frequency, drive.damping_ratio,
           drive.spring_mass, drive.max_force, drive.friction, axis.limit_impulse, drive.motor_impulse,
           drive.friction_impulse);
  }
}

/// The annex is kept only if the block needs it.
void read_fields(const auto& fields, BlockArray<GeneralJointBlock>& joints, GeneralJointBlock& block) {
  list_fields(fields, block, joints.annex_of(block));
  const auto needs_it = [](std::int32_t features) { return (features & (any_driven_axis | any_rubbing_axis)) != 0; };
  if (std::ranges::any_of(block.features, needs_it)) return;
  const auto bytes_of = [](const JointDrives& drives) { return std::as_bytes(std::span(drives.axes)); };
  if (std::ranges::equal(bytes_of(*block.annex), bytes_of(default_annex<JointDrives>))) joints.remove_annex(block);
}

/// A count, then the items in blocks of 16 or, in the last, fewer. What the spare lanes hold depends on the vector
/// target, and matters to nothing.
template <class Archive, class Array>
void transfer_lanes(Archive& archive, Array& array) {
  constexpr std::size_t least_lane_size = 64;
  const auto count = static_cast<int>(archive.count(array.size(), least_lane_size));
  if constexpr (Archive::is_reading) array.resize(count);
  for (int first = 0; first < count; first += block_width) {
    const int used = count - first;
    const auto fields = [&](auto&... each) {
      used >= block_width ? archive(each...) : (archive.rows(each, used), ...);
    };
    auto& block = array[first].block;
    fields(block.head.link, block.head.body_a, block.head.body_b);
    if constexpr (!IsOneOf<Array, BlockArray<GeneralJointBlock>>) {
      list_fields(fields, block);
    } else if constexpr (Archive::is_reading) {
      read_fields(fields, array, block);
    } else {
      list_fields(fields, block, block.annex != nullptr ? *block.annex : default_annex<JointDrives>);
    }
  }
}

}  // namespace sinew

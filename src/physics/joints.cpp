#include "physics/joints.hpp"

namespace sinew {
namespace {

/// Subtracts first, which keeps the arm exact far from the origin.
Vec3 arm_to(Vec3 point, const RigidTransform& pose) { return rotate(inverse(pose.rotation), point - pose.position); }

}  // namespace

JointId Joints::add(const BallJointDef& def) {
  const auto body_a = static_cast<std::int32_t>(def.body_a.index), body_b = static_cast<std::int32_t>(def.body_b.index);
  const JointId id = links_.insert(none);
  links_[id.index] = graph_.add(LinkKind::joint, body_a, body_b, static_cast<std::int32_t>(id.index));
  const Lane<BallJointBlock> lane = graph_.joint_lane<BallJointBlock>(links_[id.index]);
  set_lane(lane.block.local_arm_a, lane.index, arm_to(def.anchor, bodies_.pose(body_a)));
  set_lane(lane.block.local_arm_b, lane.index, arm_to(def.anchor, bodies_.pose(body_b)));
  return id;
}

void Joints::remove(std::int32_t joint) {
  graph_.remove(links_[joint]);
  links_.erase(links_.id_at(joint));
}

void Joints::follow_mass_frame(std::int32_t body, const RigidTransform& old_frame) {
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (graph_[link].kind != LinkKind::joint) return;
    const Lane<BallJointBlock> lane = graph_.joint_lane<BallJointBlock>(link);
    auto& arm = graph_[link].ends[0].body == body ? lane.block.local_arm_a : lane.block.local_arm_b;
    set_lane(arm, lane.index, arm_to(transform_point(old_frame, get_lane(arm, lane.index)), bodies_[body].mass_frame));
  });
}

}  // namespace sinew

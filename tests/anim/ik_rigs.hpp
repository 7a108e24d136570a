// Limbs and walkers for the tests of IK.
#pragma once

#include "rigs.hpp"
#include "sinew/anim/foot_placement.hpp"

namespace sinew::test {

/// Joints "0", "1", ..., each the child of the one before.
inline std::shared_ptr<const Skeleton> joint_line(const std::vector<Transform>& locals) {
  SkeletonDef def{.name = "line.glb"};
  for (int joint = 0; joint < std::ssize(locals); ++joint) {
    def.joints.push_back({std::to_string(joint), joint - 1, locals[joint]});
  }
  return must(Skeleton::create(def));
}

/// Two straight legs of 0.9 m, ankles 0.1 m above the floor, under an armature with this transform.
inline std::shared_ptr<const Skeleton> two_legs(const Transform& armature = {}) {
  const Mat3x4 inward = inverse(to_mat3x4(armature));
  const auto at = [&](Vec3 offset) { return Transform{transform_direction(inward, offset)}; };
  SkeletonDef def{.name = "legs.glb", .joints = {{"armature", -1, armature}, {"hips", 0, at(y_axis)}}};
  for (const std::string side : {"left", "right"}) {
    const int first = static_cast<int>(def.joints.size());
    def.joints.push_back({side + "_upper_leg", 1, at({side == "left" ? 0.1F : -0.1F, 0, 0})});
    def.joints.push_back({side + "_lower_leg", first, at({0, -0.45F, 0})});
    def.joints.push_back({side + "_foot", first + 1, at({0, -0.45F, 0})});
  }
  return must(Skeleton::create(def));
}

inline Pose solved_pose(Controller& controller, const Skeleton& skeleton, const Blend& blend = {}, float dt = 0) {
  Pose pose = skeleton.rest_pose();
  controller.update(dt, pose, blend);
  return pose;
}

/// The model matrices of the rest pose once it has been brought to the goal.
inline std::vector<Mat3x4> reach_for(IkController& ik, const Skeleton& skeleton, const IkGoal& goal) {
  must(ik.set_goal(goal));
  return plain_model(skeleton, solved_pose(ik, skeleton));
}

inline std::vector<std::byte> state_of(const Controller& controller) {
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  controller.save(writer);
  return bytes;
}

}  // namespace sinew::test

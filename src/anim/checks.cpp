#include "anim/checks.hpp"

#include "core/errors.hpp"

namespace sinew {

Result<void> check_pose_fits(const Pose& pose, int joint_count, int morph_count) {
  if (pose.joint_count() == joint_count && static_cast<int>(pose.morph_weights().size()) == morph_count) return {};
  return make_error(ErrorCode::mismatch, "the pose has ", pose.joint_count(), " joints and ",
                    pose.morph_weights().size(), " morphs, but ", joint_count, " and ", morph_count, " are needed");
}

Result<void> check_pose_fits(const Pose& pose, const Skeleton& skeleton) {
  return check_pose_fits(pose, skeleton.joint_count(), skeleton.morph_count());
}

Result<void> check_blend(const Blend& blend, int joint_count) {
  if (!(blend.weight >= 0 && blend.weight <= 1)) {
    return make_error(ErrorCode::invalid_argument, "the weight is ", blend.weight, "; it must lie from 0 to 1");
  }
  if (!blend.joint_mask.empty() && static_cast<int>(blend.joint_mask.size()) != joint_count) {
    return make_error(ErrorCode::mismatch, "the joint mask has ", blend.joint_mask.size(), " entries for ", joint_count,
                      " joints");
  }
  for (const float factor : blend.joint_mask) {
    if (!(factor >= 0 && factor <= 1)) {
      return make_error(ErrorCode::invalid_argument, "the joint mask holds ", factor, "; it must lie from 0 to 1");
    }
  }
  return {};
}

Result<void> check_finite(float value, std::string_view what) {
  if (is_finite(value)) return {};
  return make_error(ErrorCode::invalid_argument, what, " is not a finite number");
}

}  // namespace sinew

#include "anim/ik/rig_checks.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/nearest_names.hpp"

namespace sinew::ik {

Result<int> joint_below(const Skeleton& skeleton, std::string_view name, int ancestor) {
  const std::optional<int> joint = skeleton.find_joint(name);
  if (!joint) {
    return make_error(ErrorCode::not_found, "the skeleton of \"", skeleton.name(), "\" has no joint \"", name, "\"",
                      did_you_mean(name, skeleton.joint_names()));
  }
  SINEW_TRY(check_below(skeleton, *joint, ancestor));
  return *joint;
}

Result<void> check_below(const Skeleton& skeleton, int joint, int ancestor) {
  int above = skeleton.parents()[joint];
  while (above > ancestor) above = skeleton.parents()[above];
  if (above == ancestor) return {};
  return make_error(ErrorCode::invalid_argument, "the joint \"", skeleton.joint_names()[joint],
                    "\" does not lie below \"", skeleton.joint_names()[ancestor], "\"");
}

Result<void> check_has_skeleton(const std::shared_ptr<const Skeleton>& skeleton) {
  if (skeleton) return {};
  return make_error(ErrorCode::invalid_argument, "an IK controller needs a skeleton");
}

Result<void> check_same_joints(const Skeleton& own, const Skeleton& driven) {
  if (std::ranges::equal(own.parents(), driven.parents()) &&
      std::ranges::equal(own.joint_names(), driven.joint_names())) {
    return {};
  }
  return make_error(ErrorCode::mismatch, "the IK controller was made for the skeleton of \"", own.name(),
                    "\", whose joints are not those of \"", driven.name(), "\"");
}

bool fits(const Skeleton& skeleton, const Pose& pose, const Blend& blend) {
  return pose.joint_count() == skeleton.joint_count() &&
         (blend.joint_mask.empty() || std::ssize(blend.joint_mask) == skeleton.joint_count());
}

Result<void> check_range(std::string_view name, float value, float low, float high) {
  if (value >= low && value <= high) return {};
  return make_error(ErrorCode::invalid_argument, name, " is ", value, ", but must be from ", low, " to ", high);
}

}  // namespace sinew::ik

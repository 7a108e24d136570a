#include "anim/checks.hpp"

#include "core/errors.hpp"

namespace sinew {
namespace {

Result<void> check_mask(std::span<const float> mask, std::size_t count, std::string_view kind) {
  if (!mask.empty() && mask.size() != count) {
    return make_error(ErrorCode::mismatch, "the ", kind, " mask has ", mask.size(), " entries for ", count, " ", kind,
                      "s");
  }
  for (const float factor : mask) {
    if (!(factor >= 0 && factor <= 1)) {
      return make_error(ErrorCode::invalid_argument, "the ", kind, " mask holds ", factor, "; it must lie from 0 to 1");
    }
  }
  return {};
}

}  // namespace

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
  return check_mask(blend.joint_mask, joint_count, "joint");
}

Result<void> check_blend(const Blend& blend, const Pose& pose) {
  SINEW_TRY(check_blend(blend, pose.joint_count()));
  return check_mask(blend.morph_mask, pose.morph_weights().size(), "morph");
}

Result<void> check_bound_to(const Skeleton& bound_to, const Skeleton& skeleton) {
  if (bound_to.content_hash() == skeleton.content_hash()) return {};
  return make_error(ErrorCode::mismatch, "the clips are bound to the skeleton of \"", bound_to.name(),
                    "\", not to that of \"", skeleton.name(), "\". Make a ClipSet for this skeleton.");
}

Result<void> check_seconds(float seconds, std::string_view what) {
  if (is_finite(seconds) && seconds >= 0) return {};
  return make_error(ErrorCode::invalid_argument, what, " is ", seconds, "; it must be finite and not negative");
}

Result<void> check_finite(float value, std::string_view what) {
  if (is_finite(value)) return {};
  return make_error(ErrorCode::invalid_argument, what, " is not a finite number");
}

}  // namespace sinew

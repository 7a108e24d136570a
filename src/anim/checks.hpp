// Checks on arguments that several public calls share.
#pragma once

#include "sinew/anim/skeleton.hpp"

namespace sinew {

Result<void> check_pose_fits(const Pose& pose, int joint_count, int morph_count);
Result<void> check_pose_fits(const Pose& pose, const Skeleton& skeleton);
/// The weight and the joint mask.
Result<void> check_blend(const Blend& blend, int joint_count);
/// The morph mask too.
Result<void> check_blend(const Blend& blend, const Pose& pose);
/// For a controller whose clips are bound to one skeleton, and which is asked to drive another.
Result<void> check_bound_to(const Skeleton& bound_to, const Skeleton& skeleton);
/// Finite and not negative.
Result<void> check_seconds(float seconds, std::string_view what);
Result<void> check_finite(float value, std::string_view what);

}  // namespace sinew

// Checks on arguments that several public calls share.
#pragma once

#include "sinew/anim/skeleton.hpp"

namespace sinew {

Result<void> check_pose_fits(const Pose& pose, int joint_count, int morph_count);
Result<void> check_pose_fits(const Pose& pose, const Skeleton& skeleton);
Result<void> check_blend(const Blend& blend, int joint_count);
Result<void> check_finite(float value, std::string_view what);

}  // namespace sinew

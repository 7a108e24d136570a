// Checks that the IK controllers share.
#pragma once

#include "sinew/anim/skeleton.hpp"

namespace sinew::ik {

/// The joint of that name, which must lie below `ancestor`, unless that is -1.
Result<int> joint_below(const Skeleton& skeleton, std::string_view name, int ancestor);
Result<void> check_below(const Skeleton& skeleton, int joint, int ancestor);

Result<void> check_has_skeleton(const std::shared_ptr<const Skeleton>& skeleton);
/// Joints were found by their place in `own`, so `driven` must have the same hierarchy and names.
Result<void> check_same_joints(const Skeleton& own, const Skeleton& driven);
/// Whether update() can use these without reading past their ends.
bool fits(const Skeleton& skeleton, const Pose& pose, const Blend& blend);

Result<void> check_range(std::string_view name, float value, float low, float high);

}  // namespace sinew::ik

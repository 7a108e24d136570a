// Questions about a skeleton's hierarchy and bind pose.
#pragma once

#include <vector>

#include "sinew/anim/skeleton.hpp"

namespace sinew::retarget {

/// Whether `joint` is a descendant of `ancestor`. Every joint is one of -1.
bool is_below(const Skeleton& skeleton, int joint, int ancestor);

/// The lowest joint that is, or is above, both; or -1.
int common_ancestor(const Skeleton& skeleton, int a, int b);

/// The joints from just below `ancestor` down to `joint` itself. Empty if it is not below.
std::vector<int> chain_to(const Skeleton& skeleton, int ancestor, int joint);

/// Each joint's model matrix in the bind pose.
std::vector<Mat3x4> bind_matrices(const Skeleton& skeleton);

/// The skeleton's name, for a message.
std::string_view name_of(const Skeleton& skeleton);

}  // namespace sinew::retarget

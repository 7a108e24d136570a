// Joints and masks by name. An unknown name is answered with the nearest ones.
#pragma once

#include <string_view>
#include <vector>

#include "sinew/anim/skeleton.hpp"

namespace sinew {

struct MaskEntry {
  std::string_view name;
  float weight = 1;  ///< In [0, 1].
};

Result<int> joint_named(const Skeleton& skeleton, std::string_view name);

/// Each entry gives its weight to a joint and all below it, as far as the next joint that has an entry. Other joints
/// get 0. So `{{"spine"}, {"neck", 0}}` is the upper body without the head.
Result<std::vector<float>> make_joint_mask(const Skeleton& skeleton, const std::vector<MaskEntry>& branches);

/// Morphs without an entry get 0.
Result<std::vector<float>> make_morph_mask(const Skeleton& skeleton, const std::vector<MaskEntry>& morphs);

}  // namespace sinew

#include <algorithm>

#include "anim/pose_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "blending.cpp"
#include <hwy/foreach_target.h>

#include "anim/blending-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

void copy_blocks(std::span<const PoseBlock> source, PoseBlock* blocks) {
  const auto copy = [](const auto& value, auto& rows, int lane) HWY_ATTR { store(value, rows, lane); };
  for (const PoseBlock& from : source) {
    PoseBlock& to = *blocks++;
    write_rows(from.rotation, to.rotation, copy);
    write_rows(from.translation, to.translation, copy);
    write_rows(from.scale, to.scale, copy);
  }
}

void blend_blocks(std::span<const PoseBlock> source, PoseBlock* blocks, const Blend& blend) {
  for (int block = 0; block < static_cast<int>(source.size()); ++block) {
    const LaneWeights weights(blend, block);
    const Crossfade crossfade{all_lanes, weights};
    write_rows(source[block].rotation, blocks[block].rotation, crossfade);
    write_rows(source[block].translation, blocks[block].translation, crossfade);
    write_rows(source[block].scale, blocks[block].scale, crossfade);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(copy_blocks);
HWY_EXPORT(blend_blocks);

void kernel::copy_pose(const Pose& source, Pose& pose) {
  HWY_DYNAMIC_DISPATCH(copy_blocks)(source.blocks(), pose.blocks().data());
  std::copy(source.morph_weights().begin(), source.morph_weights().end(), pose.morph_weights().begin());
}

void kernel::blend_poses(const Pose& source, Pose& pose, const Blend& blend) {
  HWY_DYNAMIC_DISPATCH(blend_blocks)(source.blocks(), pose.blocks().data(), blend);
  const float* to = source.morph_weights().data();
  for (float& weight : pose.morph_weights()) {
    weight = blend.weight >= 1 ? *to : lerp(weight, *to, blend.weight);
    ++to;
  }
}

}  // namespace sinew
#endif

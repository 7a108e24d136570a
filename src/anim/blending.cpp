#include <algorithm>

#include "anim/pose_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "blending.cpp"
#include <hwy/foreach_target.h>

#include "anim/blending-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

void copy_blocks(std::span<const PoseBlock> source, PoseBlock* blocks, GroupSet groups) {
  const auto copy = [](const auto& value, auto& rows, int lane) HWY_ATTR { store(value, rows, lane); };
  for (std::size_t block = 0; block < source.size(); ++block) {
    const auto has = [&](ChannelProperty property) { return (groups & group_bit(block, property)) != 0; };
    if (has(ChannelProperty::rotation)) write_rows(source[block].rotation, blocks[block].rotation, copy);
    if (has(ChannelProperty::translation)) write_rows(source[block].translation, blocks[block].translation, copy);
    if (has(ChannelProperty::scale)) write_rows(source[block].scale, blocks[block].scale, copy);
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

HWY_INLINE WideQuat add_turn(const WideQuat& base, const WideQuat& from, const WideQuat& to, WideFloat weight) {
  const WideQuat none{splat(0), splat(0), splat(0), splat(1)};
  const WideFloat change = abs(to.x - from.x) + abs(to.y - from.y) + abs(to.z - from.z) + abs(to.w - from.w);
  return select(change * weight > splat(0), normalize(base * weighted_sum(none, inverse(from) * to, weight)), base);
}

// A reference that is scaled away has no ratio to give.
HWY_INLINE WideFloat growth(WideFloat from, WideFloat to, WideFloat weight) {
  const WideMask has_size = abs(from) > splat(1e-12F);
  return lerp(splat(1), select(has_size, to, splat(1)) / select(has_size, from, splat(1)), weight);
}

void add_blocks(std::span<const PoseBlock> source, const PoseBlock* reference, PoseBlock* blocks, const Blend& blend) {
  for (int block = 0; block < static_cast<int>(source.size()); ++block) {
    const LaneWeights weights(blend, block);
    const PoseBlock &from = reference[block], &to = source[block];
    PoseBlock& base = blocks[block];
    for (int lane = 0; lane < block_width; lane += lane_count) {
      const WideFloat weight = load(weights.lanes + lane);
      const WideVec3 shift = (load(to.translation, lane) - load(from.translation, lane)) * weight;
      const WideVec3 old_scale = load(from.scale, lane), new_scale = load(to.scale, lane);
      const WideVec3 factor{growth(old_scale.x, new_scale.x, weight), growth(old_scale.y, new_scale.y, weight),
                            growth(old_scale.z, new_scale.z, weight)};
      store(add_turn(load(base.rotation, lane), load(from.rotation, lane), load(to.rotation, lane), weight),
            base.rotation, lane);
      store(load(base.translation, lane) + shift, base.translation, lane);
      store(load(base.scale, lane) * factor, base.scale, lane);
    }
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(copy_blocks);
HWY_EXPORT(blend_blocks);
HWY_EXPORT(add_blocks);

void kernel::copy_pose(const Pose& source, Pose& pose, GroupSet groups) {
  HWY_DYNAMIC_DISPATCH(copy_blocks)(source.blocks(), pose.blocks().data(), groups);
  std::copy(source.morph_weights().begin(), source.morph_weights().end(), pose.morph_weights().begin());
}

void kernel::blend_poses(const Pose& source, Pose& pose, const Blend& blend) {
  HWY_DYNAMIC_DISPATCH(blend_blocks)(source.blocks(), pose.blocks().data(), blend);
  for (int morph = 0; morph < std::ssize(pose.morph_weights()); ++morph) {
    const float weight = blend.morph_weight(morph), to = source.morph_weights()[morph];
    pose.morph_weights()[morph] = weight >= 1 ? to : lerp(pose.morph_weights()[morph], to, weight);
  }
}

void kernel::add_poses(const Pose& source, const Pose& reference, Pose& pose, const Blend& blend) {
  HWY_DYNAMIC_DISPATCH(add_blocks)(source.blocks(), reference.blocks().data(), pose.blocks().data(), blend);
  for (int morph = 0; morph < std::ssize(pose.morph_weights()); ++morph) {
    const float difference = source.morph_weights()[morph] - reference.morph_weights()[morph];
    pose.morph_weights()[morph] += difference * blend.morph_weight(morph);
  }
}

}  // namespace sinew
#endif

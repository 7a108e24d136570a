// Decodes two frames of a clip, sixteen tracks at a time, and writes what lies between them over a pose.
#include <algorithm>
#include <bit>
#include <cstring>

#include "anim/frame_pair.hpp"
#include "anim/pose_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sampling.cpp"
#include <hwy/foreach_target.h>

#include "anim/blending-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

HWY_INLINE WideBits bits(std::uint32_t value) { return hn::Set(BitsTag(), value); }

HWY_INLINE WideBits load_words(const std::uint8_t* bytes) {
#if HWY_TARGET == HWY_SCALAR
  std::uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return bits(word);
#else
  return hn::BitCast(BitsTag(), hn::LoadU(hn::Repartition<std::uint8_t, BitsTag>(), bytes));
#endif
}

// One vector's worth of a row's fields. It loads the words that they lie in and deals those out to the lanes with a
// shuffle, so fields of any width cost the same and no gather is needed.
class Fields {
 public:
  HWY_INLINE Fields(const TrackGroup& group, int row, int lane) {
    const WideBits base_and_width = hn::LoadU(BitsTag(), group.bases[row] + lane);
    const WideBits layout =
        hn::PromoteTo(BitsTag(), hn::LoadU(hn::Rebind<std::uint16_t, BitsTag>(), group.layouts[row] + lane));
    const std::uint32_t first_word = lane_count == block_width ? 0 : group.position(row, lane) / 32;

    first_byte_ = group.row_byte(row) + first_word * 4;
    word_ = hn::ShiftRight<5>(layout & bits(TrackGroup::position_mask)) - bits(first_word);
    down_ = layout & bits(31);
    up_ = hn::Min(bits(32) - down_, bits(31));  // 32 is no valid shift; what 31 leaves is masked off.
    beyond_ = bits(~0U) << (base_and_width & bits(TrackGroup::width_mask));
    base_ = hn::BitCast(FloatTag(), base_and_width & bits(~TrackGroup::width_mask));
    const WideBits step_code = hn::ShiftRight<TrackGroup::position_bits>(layout);
    step_ = hn::BitCast(FloatTag(), hn::ShiftLeft<TrackGroup::step_shift>(step_code) + bits(group.least_step));
  }

  HWY_INLINE WideFloat read(const std::uint8_t* frame) const {
    const auto word = hn::IndicesFromVec(BitsTag(), word_);
    const WideBits low = hn::TableLookupLanes(load_words(frame + first_byte_), word);
    const WideBits high = hn::TableLookupLanes(load_words(frame + first_byte_ + 4), word);
    return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), hn::AndNot(beyond_, (low >> down_) | (high << up_))));
  }

  HWY_INLINE WideFloat value(WideFloat field) const { return base_ + field * step_; }

 private:
  WideBits word_, down_, up_, beyond_;
  WideFloat base_, step_;
  std::size_t first_byte_;
};

HWY_INLINE WideVec3 decode_vectors(const TrackGroup& group, const FramePair& frames, int lane) {
  const auto component = [&](int row) HWY_ATTR {
    const Fields fields(group, row, lane);
    return fields.value(lerp(fields.read(frames.before), fields.read(frames.after), splat(frames.fraction)));
  };
  return {component(0), component(1), component(2)};
}

HWY_INLINE WideFloat sum_series(const SlerpSeries& series, WideFloat x) {
  return ((splat(series[3]) * x + splat(series[2])) * x + splat(series[1])) * x + splat(series[0]);
}

HWY_INLINE WideQuat decode_rotations(const TrackGroup& group, const FramePair& frames, int lane) {
  WideVec3 a, b;
  const auto component = [&](int row, WideFloat& before, WideFloat& after) HWY_ATTR {
    const Fields fields(group, row, lane);
    before = fields.value(fields.read(frames.before));
    after = fields.value(fields.read(frames.after));
  };
  component(0, a.x, b.x);
  component(1, a.y, b.y);
  component(2, a.z, b.z);

  // The parameters p stand for the quaternion (p, 1 - h) / h, where h = (1 + p.p) / 2. One division serves both keys.
  const WideFloat one = splat(1), half = splat(0.5F);
  const WideFloat a_length = dot(a, a) * half + half, b_length = dot(b, b) * half + half;
  const WideQuat from{a.x, a.y, a.z, one - a_length}, to{b.x, b.y, b.z, one - b_length};
  const WideFloat inverse_lengths = one / (a_length * b_length);

  const WideFloat alignment = dot(from, to);
  const WideFloat cosine_less_one = abs(alignment) * inverse_lengths - one;
  const WideFloat from_weight = sum_series(frames.before_series, cosine_less_one) * (inverse_lengths * b_length);
  const WideFloat to_weight = sum_series(frames.after_series, cosine_less_one) * (inverse_lengths * a_length);
  return from * from_weight + to * hn::Xor(to_weight, hn::And(alignment, hn::SignBit(FloatTag())));
}

// The two sources of a group's values.

struct FromFrames {
  const TrackGroup& group;
  const FramePair& frames;

  template <class Write>
  HWY_INLINE void write_to(RotationRows& rows, const Write& write) const {
    for (int lane = 0; lane < block_width; lane += lane_count) write(decode_rotations(group, frames, lane), rows, lane);
  }
  template <class Write>
  HWY_INLINE void write_to(VectorRows& rows, const Write& write) const {
    for (int lane = 0; lane < block_width; lane += lane_count) write(decode_vectors(group, frames, lane), rows, lane);
  }
};

HWY_INLINE auto& vector_rows(auto& block, ChannelProperty property) {
  return property == ChannelProperty::scale ? block.scale : block.translation;
}

struct FromRestPose {
  const PoseBlock& rest;
  ChannelProperty property;

  template <class Write>
  HWY_INLINE void write_to(RotationRows& rows, const Write& write) const {
    write_rows(rest.rotation, rows, write);
  }
  template <class Write>
  HWY_INLINE void write_to(VectorRows& rows, const Write& write) const {
    write_rows(vector_rows(rest, property), rows, write);
  }
};

template <class Source, class Write>
HWY_INLINE void write_block(const Source& source, ChannelProperty property, PoseBlock& block, const Write& write) {
  if (property == ChannelProperty::rotation) {
    source.write_to(block.rotation, write);
  } else {
    source.write_to(vector_rows(block, property), write);
  }
}

// Calls visit(staged, in_pose) for each float of one lane's track.
template <class Visit>
HWY_INLINE void pair_up(ChannelProperty property, PoseBlock& staged, int lane, Pose& pose, int target, Visit visit) {
  if (property == ChannelProperty::morph_weight)
    return visit(staged.translation[0][lane], pose.morph_weights()[target]);
  PoseBlock& block = pose.blocks()[static_cast<unsigned>(target) / block_width];
  const unsigned column = static_cast<unsigned>(target) % block_width;
  if (property == ChannelProperty::rotation) {
    for (int row = 0; row < 4; ++row) visit(staged.rotation[row][lane], block.rotation[row][column]);
  } else {
    VectorRows &from = vector_rows(staged, property), &to = vector_rows(block, property);
    for (int row = 0; row < 3; ++row) visit(from[row][lane], to[row][column]);
  }
}

struct Destination {
  Pose& pose;
  const NameMap* map;
  const Blend& blend;
  bool replaces;
};

// For tracks that do not line up with a block of the pose: morphs, and joints that the skeleton orders differently.
template <class Source>
HWY_NOINLINE void write_scattered(const Source& source, GroupTarget group, const Destination& to) {
  const ChannelProperty property = group.property();
  const auto for_each_track = [&](auto visit) HWY_ATTR {
    for (unsigned lanes = group.driven; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes), index = group.block * block_width + lane;
      const int target = to.map != nullptr ? to.map->targets(property)[index] : index;
      if (target >= 0) visit(lane, target);
    }
  };

  PoseBlock staged{};
  if (to.replaces) {
    write_block(source, property, staged, Overwrite{all_lanes});
  } else {
    const bool masked = !to.blend.joint_mask.empty() && property != ChannelProperty::morph_weight;
    LaneWeights weights(0);
    for_each_track([&](int lane, int target) HWY_ATTR {
      weights.lanes[lane] = masked ? to.blend.weight * to.blend.joint_mask[target] : to.blend.weight;
      pair_up(property, staged, lane, to.pose, target, [](float& copy, float value) { copy = value; });
    });
    write_block(source, property, staged, Crossfade{group.driven, weights});
  }
  for_each_track([&](int lane, int target) HWY_ATTR {
    pair_up(property, staged, lane, to.pose, target, [](float copy, float& value) { value = copy; });
  });
}

template <class Source>
HWY_INLINE void write_group(const Source& source, GroupTarget group, const Destination& to) {
  if (to.map != nullptr || group.property() == ChannelProperty::morph_weight) return write_scattered(source, group, to);
  PoseBlock& block = to.pose.blocks()[group.block];
  if (to.replaces) {
    write_block(source, group.property(), block, Overwrite{group.driven});
  } else {
    const LaneWeights weights(to.blend, group.block);
    write_block(source, group.property(), block, Crossfade{group.driven, weights});
  }
}

}  // namespace

HWY_FLATTEN void sample_clip(const ClipData& clip, const NameMap* map, float time, Pose& pose, const Blend& blend) {
  const Destination destination{pose, map, blend, blend.weight >= 1 && blend.joint_mask.empty()};

  const float* times = clip.times.data();
  const std::uint8_t* bytes = clip.frames.data();
  const TrackGroup* groups = clip.groups.data();
  for (const Reel& reel : clip.reels) {
    const FramePair frames = find_frames(reel, times, bytes, time);
    for (const TrackGroup& group : std::span(groups, reel.group_count)) {
      write_group(FromFrames{group, frames}, group.target, destination);
    }
    times += reel.frame_count;
    bytes += std::size_t{reel.frame_count} * reel.frame_size;
    groups += reel.group_count;
  }

  const std::span<const PoseBlock> rest = clip.skeleton->rest_pose().blocks();
  for (const GroupTarget group : clip.rest_groups) {
    write_group(FromRestPose{rest[group.block], group.property()}, group, destination);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(sample_clip);

void kernel::sample(const ClipData& clip, const NameMap* map, float time, Pose& pose, const Blend& blend) {
  HWY_DYNAMIC_DISPATCH(sample_clip)(clip, map, time, pose, blend);
}

}  // namespace sinew
#endif

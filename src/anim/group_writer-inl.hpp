// Writing the values of a clip's group over a pose.
#if defined(SINEW_ANIM_GROUP_WRITER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_ANIM_GROUP_WRITER_INL
#undef SINEW_ANIM_GROUP_WRITER_INL
#else
#define SINEW_ANIM_GROUP_WRITER_INL
#endif

#include <bit>
#include <type_traits>

#include "anim/blending-inl.hpp"
#include "anim/pose_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

HWY_INLINE auto& vector_rows(auto& block, ChannelProperty property) {
  return property == ChannelProperty::scale ? block.scale : block.translation;
}

/// Calls visit(lane) with the first lane of each vector, as far as the last that the group drives.
template <class Visit>
HWY_INLINE void for_driven_vectors(GroupTarget group, const Visit& visit) {
  for (int lane = 0; lane < block_width && (lane == 0 || group.driven >> lane != 0); lane += lane_count) visit(lane);
}

/// Writes as one job says. `Rows` is RotationRows or VectorRows; a morph's weight is the first row of a vector.
class GroupWriter {
 public:
  explicit GroupWriter(const SampleJob& job)
      : pose_(*job.pose),
        map_(job.map),
        blend_(job.blend),
        is_even_(map_ == nullptr && blend_.joint_mask.empty() && blend_.weight > 0) {}

  /// `value_at(lane)` gives one vector of the group's values, and is asked once for each, in order.
  template <class Rows, class ValueAt>
  HWY_INLINE void write(GroupTarget group, const ValueAt& value_at) const {
    if (HWY_UNLIKELY(!is_even_ || group.property() == ChannelProperty::morph_weight)) {
      alignas(64) Rows values = {};
      for_driven_vectors(group, [&](int lane) HWY_ATTR { store(value_at(lane), values, lane); });
      write_unevenly(group, values);
    } else if (blend_.weight >= 1) {
      change<Rows>(group, [&](const auto& /*old*/, int lane) HWY_ATTR { return value_at(lane); });
    } else {
      change<Rows>(group,
                   [&](const auto& old, int lane) HWY_ATTR { return mix(old, value_at(lane), splat(blend_.weight)); });
    }
  }

  /// The same for several groups, with value_at(group, lane). A crossfade goes over them twice, so that the square
  /// roots overlap.
  template <class ValueAt>
  HWY_INLINE void write_rotations(std::span<const TrackGroup> groups, const ValueAt& value_at) const {
    if (!is_even_ || blend_.weight >= 1) {
      for (const TrackGroup& group : groups) {
        write<RotationRows>(group.target, [&](int lane) HWY_ATTR { return value_at(group, lane); });
      }
      return;
    }
    for (const TrackGroup& group : groups) {
      change<RotationRows>(group.target, [&](const WideQuat& old, int lane) HWY_ATTR {
        return weighted_sum(old, value_at(group, lane), splat(blend_.weight));
      });
    }
    for (const TrackGroup& group : groups) {
      change<RotationRows>(group.target, [](const WideQuat& sum, int /*lane*/) HWY_ATTR { return normalize(sum); });
    }
  }

 private:
  template <class Rows>
  HWY_INLINE Rows& rows_of(std::size_t block, ChannelProperty property) const {
    if constexpr (std::is_same_v<Rows, RotationRows>) {
      return pose_.blocks()[block].rotation;
    } else {
      return vector_rows(pose_.blocks()[block], property);
    }
  }

  // Replaces the driven lanes with new_value(old, lane).
  template <class Rows, class NewValue>
  HWY_INLINE void change(GroupTarget group, const NewValue& new_value) const {
    Rows& rows = rows_of<Rows>(group.block, group.property());
    for_driven_vectors(group, [&](int lane) HWY_ATTR {
      const auto old = load(rows, lane);
      store(select(lanes_of(group.driven, lane), new_value(old, lane), old), rows, lane);
    });
  }

  template <class Rows>
  HWY_NOINLINE void write_unevenly(GroupTarget group, const Rows& values) const {
    if (map_ != nullptr || group.property() == ChannelProperty::morph_weight) return scatter(group, values);
    const LaneWeights weights(blend_, group.block);
    write_rows(values, rows_of<Rows>(group.block, group.property()), Crossfade{group.driven, weights});
  }

  // Calls visit(lane, target) for each track that has a joint or morph to drive.
  template <class Visit>
  HWY_INLINE void for_each_track(GroupTarget group, const Visit& visit) const {
    for (unsigned lanes = group.driven; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes), index = group.block * block_width + lane;
      const int target = map_ != nullptr ? map_->targets(group.property())[index] : index;
      if (target >= 0) visit(lane, static_cast<unsigned>(target));
    }
  }

  // Calls visit(in_lane, in_pose) for each float of each track.
  template <class Rows, class Visit>
  HWY_INLINE void pair_up(GroupTarget group, Rows& lanes, const Visit& visit) const {
    for_each_track(group, [&](int lane, unsigned target) HWY_ATTR {
      if (group.property() == ChannelProperty::morph_weight)
        return visit(lanes[0][lane], pose_.morph_weights()[target]);
      auto& rows = rows_of<std::remove_const_t<Rows>>(target / block_width, group.property());
      for (std::size_t row = 0; row < std::size(rows); ++row) visit(lanes[row][lane], rows[row][target % block_width]);
    });
  }

  // For tracks that do not line up with a block of the pose: morphs, and joints that the skeleton orders differently.
  template <class Rows>
  HWY_INLINE void scatter(GroupTarget group, const Rows& values) const {
    const auto to_pose = [](float in_lane, float& in_pose) { in_pose = in_lane; };
    const std::span<const float> mask =
        group.property() == ChannelProperty::morph_weight ? blend_.morph_mask : blend_.joint_mask;
    if (mask.empty() && blend_.weight >= 1) return pair_up(group, values, to_pose);

    LaneWeights weights(blend_.weight);
    if (!mask.empty()) for_each_track(group, [&](int lane, unsigned target) { weights.lanes[lane] *= mask[target]; });
    alignas(64) Rows mixed = {};
    pair_up(group, mixed, [](float& in_lane, float in_pose) { in_lane = in_pose; });
    write_rows(values, mixed, Crossfade{group.driven, weights});
    pair_up(group, mixed, to_pose);
  }

  Pose& pose_;
  const NameMap* map_;
  Blend blend_;
  bool is_even_;  // Joints line up with the pose, and all have one weight.
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

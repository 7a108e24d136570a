#include "anim/joint_sampling.hpp"

#include <algorithm>
#include <cstring>

#include "anim/frame_pair.hpp"
#include "anim/name_map.hpp"

namespace sinew {
namespace {

// The joint of the clip's own skeleton that drives `joint`. If there is none, one that no group holds.
int source_joint(const BoundClip& clip, int joint) {
  const NameMap* map = BoundClipAccess::map(clip);
  if (map == nullptr) return joint;
  return static_cast<int>(std::find(map->joints.begin(), map->joints.end(), joint) - map->joints.begin());
}

bool drives(GroupTarget group, int joint) {
  return group.block == joint / block_width && (group.driven >> joint % block_width & 1) != 0 &&
         group.property() != ChannelProperty::morph_weight;
}

Vec3 read_key(const TrackGroup& group, int lane, const std::uint8_t* frame) {
  const auto component = [&](int row) {
    const std::uint64_t first_bit = group.first_bit(row, lane);
    std::uint32_t word = 0;
    std::memcpy(&word, frame + first_bit / 8, sizeof(word));
    const std::uint32_t field = word >> first_bit % 8 & ((1U << group.width(row, lane)) - 1);
    return group.base(row, lane) + static_cast<float>(field) * group.step(row, lane);
  };
  return {component(0), component(1), component(2)};
}

Vec4 from_rodrigues(Vec3 parameters) {
  const float length = (1 + dot(parameters, parameters)) / 2;
  return to_vec4(parameters, 1 - length) / length;
}

Quat turn_between(Vec4 from, Vec4 to, const FramePair& frames) {
  const float cosine = dot(from, to), x = abs(cosine) - 1;
  const auto sum = [x](const SlerpSeries& terms) { return ((terms[3] * x + terms[2]) * x + terms[1]) * x + terms[0]; };
  return to_quat(from * sum(frames.before_series) + to * (sum(frames.after_series) * (cosine < 0 ? -1.0F : 1.0F)));
}

void decode_track(const TrackGroup& group, int lane, const FramePair& frames, Transform& joint) {
  const Vec3 before = read_key(group, lane, frames.before), after = read_key(group, lane, frames.after);
  if (group.target.property() == ChannelProperty::rotation) {
    joint.rotation = turn_between(from_rodrigues(before), from_rodrigues(after), frames);
  } else {
    Vec3& value = group.target.property() == ChannelProperty::scale ? joint.scale : joint.translation;
    value = lerp(before, after, frames.fraction);
  }
}

void copy_rest_tracks(const ClipData& clip, int source, Transform& joint) {
  for (const GroupTarget group : clip.rest_groups) {
    if (!drives(group, source)) continue;
    const Transform rest = clip.skeleton->rest_pose().joint(source);
    if (group.property() == ChannelProperty::rotation) joint.rotation = rest.rotation;
    if (group.property() == ChannelProperty::translation) joint.translation = rest.translation;
    if (group.property() == ChannelProperty::scale) joint.scale = rest.scale;
  }
}

}  // namespace

Transform sample_joint(const BoundClip& clip, int joint, float time) {
  const ClipData& data = BoundClipAccess::data(clip);
  const int source = source_joint(clip, joint);
  Transform result = clip.skeleton()->rest_pose().joint(joint);
  const float* times = data.times.data();
  const std::uint8_t* bytes = data.frames.data();
  const TrackGroup* groups = data.groups.data();
  for (const Reel& reel : data.reels) {
    for (const TrackGroup& group : std::span(groups, reel.group_count)) {
      if (!drives(group.target, source)) continue;
      decode_track(group, source % block_width, find_frames(reel, times, bytes, time), result);
    }
    times += reel.frame_count;
    bytes += std::size_t{reel.frame_count} * reel.frame_size;
    groups += reel.group_count;
  }
  if (data.skeleton != clip.skeleton()) copy_rest_tracks(data, source, result);
  return result;
}

}  // namespace sinew

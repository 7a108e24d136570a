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

Vec3 read_key(const FieldBlock* blocks, const TrackGroup& group, int lane, const std::uint8_t* frame) {
  const auto component = [&](int row) {
    const int field = group.field_of(row, lane), place = field % block_width;
    const FieldBlock& block = blocks[field / block_width];
    std::uint32_t word = 0;
    std::memcpy(&word, frame + block.first_bit(place) / 8, sizeof(word));
    return block.bases[place] + static_cast<float>(word & block.mask(place)) * block.step(place);
  };
  return {component(0), component(1), component(2)};
}

Vec4 from_rodrigues(Vec3 parameters) {
  const float length = (1 + dot(parameters, parameters)) / 2;
  return to_vec4(parameters, 1 - length) / length;
}

Vec4 turn_between(Vec4 from, Vec4 to, float fraction) {
  const float cosine = dot(from, to), x = abs(cosine) - 1;
  const auto sum = [x](const SlerpSeries& terms) { return ((terms[3] * x + terms[2]) * x + terms[1]) * x + terms[0]; };
  return from * sum(slerp_series(1 - fraction)) + to * (sum(slerp_series(fraction)) * (cosine < 0 ? -1.0F : 1.0F));
}

Vec4 decode_track(const ReelCursor& cursor, const TrackGroup& group, int lane, float time) {
  const FramePair frames = find_frames(cursor, time);
  const Vec3 before = read_key(cursor.fields, group, lane, frames.before);
  const Vec3 after = read_key(cursor.fields, group, lane, frames.after);
  if (group.target.property() != ChannelProperty::rotation) return to_vec4(lerp(before, after, frames.fraction), 0);
  return turn_between(from_rodrigues(before), from_rodrigues(after), frames.fraction);
}

Vec4 read_still(const float* rows, GroupTarget group, int lane) {
  const auto row = [&](int index) { return index < group.row_count() ? rows[index * block_width + lane] : 0; };
  return {row(0), row(1), row(2), row(3)};
}

void set_property(Transform& joint, GroupTarget group, Vec4 value) {
  if (group.property() == ChannelProperty::rotation) joint.rotation = to_quat(value);
  if (group.property() == ChannelProperty::translation) joint.translation = xyz(value);
  if (group.property() == ChannelProperty::scale) joint.scale = xyz(value);
}

}  // namespace

Transform sample_joint(const BoundClip& clip, int joint, float time) {
  const ClipData& data = BoundClipAccess::data(clip);
  const int source = source_joint(clip, joint), lane = source % block_width;
  Transform result = clip.skeleton()->rest_pose().joint(joint);
  for (ReelCursor cursor(data); cursor.is_within(data); cursor.advance()) {
    for (const TrackGroup& group : std::span(cursor.groups, cursor.reel->group_count)) {
      if (!drives(group.target, source)) continue;
      const bool moves = (group.moving >> lane & 1) != 0;
      set_property(
          result, group.target,
          moves ? decode_track(cursor, group, lane, time) : read_still(data.still_rows(group), group.target, lane));
    }
  }
  for (const GroupTarget group : data.rest_groups) {
    if (drives(group, source)) set_property(result, group, read_still(data.rest_rows(group), group, lane));
  }
  return result;
}

}  // namespace sinew

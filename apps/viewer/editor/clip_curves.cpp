#include "viewer/editor/clip_curves.hpp"

#include <algorithm>
#include <set>

#include "viewer/failure.hpp"

namespace sinew {
namespace {

/// As glTF defines it. A rotation may be off unit length.
Vec4 channel_value(const ChannelDef& channel, float time) {
  const bool is_spline = channel.interpolation == Interpolation::cubic_spline;
  const std::size_t stride = channel.values.size() / channel.times.size(), width = is_spline ? stride / 3 : stride;
  // A spline's tangents lie on either side of its value.
  const auto read = [&](std::size_t key, int side = 0) {
    float parts[4] = {};
    std::copy_n(&channel.values[key * stride + (is_spline ? (1 + side) * width : 0)], width, parts);
    return Vec4{parts[0], parts[1], parts[2], parts[3]};
  };
  const std::size_t next = std::ranges::upper_bound(channel.times, time) - channel.times.begin();
  if (next == 0) return read(0);
  const std::size_t key = next - 1;
  if (next == channel.times.size() || channel.interpolation == Interpolation::step) return read(key);

  const float span = channel.times[next] - channel.times[key], t = (time - channel.times[key]) / span;
  if (is_spline) {
    return lerp(read(key), read(next), t * t * (3 - 2 * t)) +
           (read(key, 1) * (1 - t) - read(next, -1) * t) * (span * t * (1 - t));
  }
  if (channel.property == ChannelProperty::rotation) return to_vec4(slerp(to_quat(read(key)), to_quat(read(next)), t));
  return lerp(read(key), read(next), t);
}

}  // namespace

bool ClipCurves::is_baked(TrackId id, const ClipDraft& draft) const {
  return draft.frame_rate == baked_.frame_rate && draft.keys(id).data() == baked_.keys(id).data();
}

void ClipCurves::bake(const ClipDraft& draft) {
  std::set<TrackId> moved;
  for (const ClipDraft* version : {&draft, &std::as_const(baked_)}) {
    for (const AnimMotion& motion : version->motions) moved.insert(version->track_of(motion));
  }
  const auto is_fresh = [&](TrackId id) { return is_baked(id, draft) && !moved.contains(id); };

  ClipDraft changes = draft;
  std::erase_if(changes.tracks, [&](const auto& entry) { return is_fresh(entry.first); });
  ClipDef clip = or_throw(bake_anim(to_file(changes), draft.skeleton));
  std::erase_if(channels_, [&](const auto& entry) { return !is_fresh(entry.first); });
  for (ChannelDef& channel : clip.channels) {
    const TrackId id{channel.target, channel.property};
    channels_[id] = std::move(channel);
  }
  baked_ = draft;
}

Transform ClipCurves::joint_at(int joint, float frame) const {
  Transform local = baked_.skeleton->rest_pose().joint(joint);
  for (const ChannelProperty property : joint_properties) {
    const auto channel = channels_.find({joint, property});
    if (channel == channels_.end()) continue;
    const Vec4 value = channel_value(channel->second, frame / baked_.frame_rate);
    if (property == ChannelProperty::rotation) {
      local.rotation = to_quat(value);
    } else {
      (property == ChannelProperty::scale ? local.scale : local.translation) = xyz(value);
    }
  }
  return local;
}

Mat3x4 ClipCurves::model_matrix_at(int joint, float frame) const {
  Mat3x4 matrix;
  for (; joint >= 0; joint = baked_.skeleton->parents()[joint]) matrix = to_mat3x4(joint_at(joint, frame)) * matrix;
  return matrix;
}

Pose ClipCurves::pose_at(float frame) const {
  Pose pose = baked_.skeleton->rest_pose();
  for (int joint = 0; joint < pose.joint_count(); ++joint) pose.set_joint(joint, joint_at(joint, frame));
  for (const auto& [id, channel] : channels_) {
    if (id.is_morph()) pose.morph_weights()[id.target] = channel_value(channel, frame / baked_.frame_rate).x;
  }
  return pose;
}

Vec4 keyed_value(const ClipDraft& draft, TrackId id, float frame) {
  const std::span<const AnimKey> keys = draft.keys(id);
  if (keys.empty()) return draft.rest_value(id);
  const auto next = std::ranges::upper_bound(keys, frame, {}, &AnimKey::frame);
  if (next == keys.begin()) return next->value;
  if (next == keys.end() || next[-1].frame == frame) return next[-1].value;

  // Two keys on either side settle the curve. Angles are eased as a translation is, which keeps their whole turns.
  const AnimProperty property = draft.has_angles(id) ? AnimProperty::translation : draft.tracks.at(id)->property;
  const AnimTrack piece{
      draft.target_name(id),
      property,
      {next - std::min<std::ptrdiff_t>(2, next - keys.begin()), next + std::min<std::ptrdiff_t>(2, keys.end() - next)}};
  const ClipDef clip = or_throw(bake_anim({.frame_rate = draft.frame_rate, .tracks = {piece}}, draft.skeleton));
  const Vec4 value = channel_value(clip.channels.front(), frame / draft.frame_rate);
  return property == AnimProperty::rotation ? to_vec4(to_quat(value)) : value;
}

}  // namespace sinew

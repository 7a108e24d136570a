#include "anim/retarget/recorder.hpp"

namespace sinew::retarget {
namespace {

std::size_t width_of(ChannelProperty property) {
  return property == ChannelProperty::rotation ? 4 : property == ChannelProperty::morph_weight ? 1 : 3;
}

Vec4 value_in(const Pose& pose, const ChannelDef& channel) {
  if (channel.property == ChannelProperty::morph_weight) return {pose.morph_weights()[channel.target]};
  const Transform local = pose.joint(channel.target);
  if (channel.property == ChannelProperty::rotation) return to_vec4(local.rotation);
  return to_vec4(channel.property == ChannelProperty::scale ? local.scale : local.translation, 0);
}

Vec4 first_value(const ChannelDef& channel) {
  float parts[4] = {};
  for (std::size_t i = 0; i < width_of(channel.property); ++i) parts[i] = channel.values[i];
  return {parts[0], parts[1], parts[2], parts[3]};
}

void push(ChannelDef& channel, Vec4 value) {
  const float parts[] = {value.x, value.y, value.z, value.w};
  channel.values.insert(channel.values.end(), parts, parts + width_of(channel.property));
}

bool is_rounding_of(Vec4 a, Vec4 b) { return length(a - b) <= 2e-6F * length(b); }

}  // namespace

Recorder::Recorder(const Skeleton& skeleton, const std::vector<bool>& driven) {
  const auto add_track = [&](ChannelProperty property, int target, bool always) {
    const ChannelDef channel{.property = property, .target = target};
    tracks_.push_back({channel, value_in(skeleton.rest_pose(), channel), always});
  };
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    add_track(ChannelProperty::rotation, joint, driven[joint]);
    add_track(ChannelProperty::translation, joint, false);
    add_track(ChannelProperty::scale, joint, false);
  }
  for (int morph = 0; morph < skeleton.morph_count(); ++morph) add_track(ChannelProperty::morph_weight, morph, false);
}

void Recorder::add(const Pose& pose) {
  for (Track& track : tracks_) append(track, value_in(pose, track.channel));
  ++frame_count_;
}

// A track holds one key until it first changes.
void Recorder::append(Track& track, Vec4 value) const {
  ChannelDef& channel = track.channel;
  const std::size_t width = width_of(channel.property);
  if (channel.values.size() == width) {
    const Vec4 first = first_value(channel);
    if (is_rounding_of(value, first)) return;
    while (channel.values.size() < frame_count_ * width) push(channel, first);
  }
  push(channel, value);
}

std::vector<ChannelDef> Recorder::finish(std::span<const float> times) && {
  std::vector<ChannelDef> channels;
  for (auto& [channel, rest, always] : tracks_) {
    const std::size_t keys = channel.values.size() / width_of(channel.property);
    if (keys == 1 && !always && is_rounding_of(first_value(channel), rest)) continue;
    channel.times.assign(times.begin(), times.begin() + std::ptrdiff_t(keys));
    channels.push_back(std::move(channel));
  }
  return channels;
}

}  // namespace sinew::retarget

#include <algorithm>

#include "anim/compress/curve.hpp"
#include "core/float_mode.hpp"
#include "import/anim/format.hpp"
#include "import/curve_fit.hpp"
#include "import/skeleton_def.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace {

// A time that is a whole frame but for rounding becomes one.
float frame_of(float time, float frame_rate) {
  const float frame = time * frame_rate, whole = floor(frame + 0.5F);
  return abs(frame - whole) <= 1e-4F + whole * 2e-7F ? whole : frame;
}

AnimTrack track_of(const ChannelDef& channel, const Skeleton& skeleton, float frame_rate) {
  constexpr AnimProperty properties[] = {AnimProperty::rotation, AnimProperty::translation, AnimProperty::scale,
                                         AnimProperty::weight};
  constexpr Ease eases[] = {Ease::step, Ease::linear, Ease::spline};
  const bool is_morph = channel.property == ChannelProperty::morph_weight;
  AnimTrack track{(is_morph ? skeleton.morph_names() : skeleton.joint_names())[channel.target],
                  properties[static_cast<int>(channel.property)]};
  const int width = component_count(channel.property);
  auto take = [width, next = channel.values.data()]() mutable {
    float value[4] = {};
    std::copy_n(std::exchange(next, next + width), width, value);
    return Vec4{value[0], value[1], value[2], value[3]};
  };
  for (const float time : channel.times) {
    AnimKey key{.frame = frame_of(time, frame_rate), .ease = eases[static_cast<int>(channel.interpolation)]};
    if (key.ease == Ease::spline) key.in_tangent = take();
    key.value = take();
    if (key.ease == Ease::spline) key.out_tangent = take();
    track.keys.push_back(key);
  }
  return track;
}

}  // namespace

Result<AnimFile> to_anim(const ClipDef& clip, float frame_rate) {
  const StandardFloatMode mode;
  SINEW_TRY(within(check_clip_def(clip), "clip \"", clip.name, "\""));
  AnimFile file{.name = clip.name,
                .skeleton = definition_of(*clip.skeleton),
                .frame_rate = frame_rate,
                .frames = frame_of(clip.duration, frame_rate)};
  for (const ChannelDef& channel : clip.channels) file.tracks.push_back(track_of(channel, *clip.skeleton, frame_rate));
  for (const ClipEvent& event : clip.events) {
    file.events.push_back({event.name, frame_of(event.time, frame_rate), frame_of(event.duration, frame_rate)});
  }
  SINEW_TRY(anim_format::check(file));
  return file;
}

}  // namespace sinew

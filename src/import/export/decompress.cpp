#include <algorithm>
#include <cmath>

#include "anim/clip_format.hpp"
#include "anim/compress/curve.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "import/curve_fit.hpp"
#include "sinew/anim/kernels.hpp"
#include "sinew/import/export.hpp"

namespace sinew {
namespace {

class Decompressor {
 public:
  Decompressor(BoundClip clip, std::vector<ChannelDef>& channels) : clip_(std::move(clip)), channels_(channels) {}

  // `times` are in order, and two that are equal are the sides of a jump.
  Result<void> add_channels(std::span<const GroupTarget> groups, std::span<const float> times) {
    first_channel_ = channels_.size();
    for (const GroupTarget& group : groups) {
      for (int lane = 0; lane < PoseBlock::width; ++lane) {
        if ((group.driven >> lane & 1) != 0)
          channels_.push_back({group.property(), group.block * PoseBlock::width + lane});
      }
    }
    last_.reset();
    for (std::size_t i = 0; i < times.size(); ++i) {
      const bool precedes_jump = i + 1 < times.size() && times[i + 1] == times[i];
      SINEW_ASSIGN(const Frame frame, frame_at(times[i], precedes_jump));
      SINEW_TRY(add_up_to(frame, 6));
    }
    for (ChannelDef& channel : current_channels()) shorten_if_constant(channel);
    return {};
  }

 private:
  struct Frame {
    float time = 0;
    Pose pose;
  };

  std::span<ChannelDef> current_channels() const { return std::span(channels_).subspan(first_channel_); }

  Result<Frame> frame_at(float time, bool just_before) const {
    Frame frame{time, clip_.skeleton()->rest_pose()};
    SINEW_TRY(sample(clip_, just_before ? std::nextafter(time, 0.0F) : time, frame.pose));
    return frame;
  }

  // A compressed clip does not slerp between its frames, so a wide turn needs more keys.
  bool strays_from_slerp(const Pose& from, const Pose& between, const Pose& to, float fraction) const {
    return std::ranges::any_of(current_channels(), [&](const ChannelDef& channel) {
      if (channel.property != ChannelProperty::rotation) return false;
      const int joint = channel.target;
      const Quat straight = slerp(from.joint(joint).rotation, to.joint(joint).rotation, fraction);
      return angle_between(straight, between.joint(joint).rotation) > 3e-5F;
    });
  }

  Result<void> add_up_to(const Frame& frame, int halvings_left) {
    bool strays = false;
    for (const float fraction : {0.25F, 0.5F, 0.75F}) {
      if (strays || halvings_left == 0 || !last_ || frame.time - last_->time < 1e-3F) break;
      SINEW_ASSIGN(const Frame between, frame_at(lerp(last_->time, frame.time, fraction), false));
      strays = strays_from_slerp(last_->pose, between.pose, frame.pose, fraction);
    }
    if (strays) {
      SINEW_ASSIGN(const Frame middle, frame_at(lerp(last_->time, frame.time, 0.5F), false));
      SINEW_TRY(add_up_to(middle, halvings_left - 1));
      return add_up_to(frame, halvings_left - 1);
    }
    for (ChannelDef& channel : current_channels()) {
      const ChannelDef keyless{channel.property, channel.target};
      channel.times.push_back(frame.time);
      append_value(channel, read_value(Curve(keyless), frame.pose));
    }
    last_ = frame;
    return {};
  }

  static void shorten_if_constant(ChannelDef& channel) {
    const int width = component_count(channel.property);
    if (!std::equal(channel.values.begin() + width, channel.values.end(), channel.values.begin())) return;
    channel.times = {0};
    channel.values.resize(width);
  }

  BoundClip clip_;
  std::vector<ChannelDef>& channels_;
  std::size_t first_channel_ = 0;
  std::optional<Frame> last_;
};

}  // namespace

Result<ClipDef> decompress(const std::shared_ptr<const Clip>& clip) {
  const StandardFloatMode mode;
  if (!clip) return make_error(ErrorCode::invalid_argument, "there is no clip to decompress");
  ClipDef def{.name = clip->name(), .skeleton = clip->skeleton(), .duration = clip->duration()};
  def.events.assign(clip->events().begin(), clip->events().end());
  SINEW_ASSIGN(BoundClip bound, BoundClip::create(clip, clip->skeleton()));
  Decompressor decompressor(std::move(bound), def.channels);

  const ClipData& data = ClipData::of(*clip);
  SINEW_TRY(decompressor.add_channels(data.rest_groups, std::array{0.0F}));
  std::span<const float> times = data.times;
  for (auto group = data.groups.begin(); const Reel& reel : data.reels) {
    std::vector<GroupTarget> targets;
    for (std::uint32_t i = 0; i < reel.group_count; ++i) targets.push_back(group++->target);
    SINEW_TRY(decompressor.add_channels(targets, times.first(reel.frame_count)));
    times = times.subspan(reel.frame_count);
  }
  return def;
}

}  // namespace sinew

#include "import/anim/bake.hpp"

#include <map>

#include "core/float_mode.hpp"
#include "core/nearest_names.hpp"
#include "import/anim/channel.hpp"
#include "import/anim/format.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace anim_format {
namespace {

class ClipBaker {
 public:
  ClipBaker(const AnimFile& file, std::shared_ptr<const Skeleton> skeleton, std::span<const std::string> node_names)
      : file_(file), node_names_(node_names), clip_{.name = file.name, .skeleton = std::move(skeleton)} {}

  Result<ClipDef> bake() && {
    SINEW_TRY(gather_drivers());
    clip_.duration = seconds(file_.frames);
    for (const auto& [key, entry] : channels_) {
      SINEW_ASSIGN(ChannelDef channel, within(bake_channel(key.second, entry.drivers, file_.frame_rate), entry.path));
      channel.target = key.first;
      clip_.duration = max(clip_.duration, channel.times.back());
      clip_.channels.push_back(std::move(channel));
    }
    for (const AnimEvent& event : file_.events) {
      const float begin = seconds(event.frame), end = seconds(event.frame + event.frames);
      clip_.events.push_back({event.name, begin, end - begin});
      clip_.duration = max(clip_.duration, end);
    }
    return std::move(clip_);
  }

 private:
  struct Entry {
    ChannelDrivers drivers;
    std::string path;  // Of the last thing that drives it, for messages.
  };

  float seconds(float frames) const { return frames / file_.frame_rate; }

  Result<void> gather_drivers() {
    for (int index = 0; const AnimTrack& track : file_.tracks) {
      const std::string path = concatenate("tracks[", index++, "]");
      SINEW_ASSIGN(const int target, find(track.target, track.property == AnimProperty::weight, path));
      if (!track.keys.empty()) drivers_of(target, channel_of(track.property), path).track = &track;
    }
    for (int index = 0; const AnimMotion& motion : file_.motions) {
      const std::string path = concatenate("motions[", index++, "]");
      SINEW_ASSIGN(const int target, find(motion.joint, false, path));
      const bool turns = motion.kind == AnimMotionKind::turn;
      drivers_of(target, turns ? ChannelProperty::rotation : ChannelProperty::translation, path)
          .motions.push_back(&motion);
    }
    return {};
  }

  Result<int> find(const std::string& name, bool is_morph, const std::string& path) const {
    const Skeleton& skeleton = *clip_.skeleton;
    if (const std::optional<int> found = is_morph ? skeleton.find_morph(name) : skeleton.find_joint(name))
      return *found;
    const auto own_names = is_morph ? skeleton.morph_names() : skeleton.joint_names();
    std::vector<std::string_view> names(own_names.begin(), own_names.end());
    if (!is_morph) names.insert(names.end(), node_names_.begin(), node_names_.end());
    const char* kind = is_morph ? "morph" : "joint";
    return make_error(ErrorCode::not_found, path, ".", kind, ": the skeleton has no ", kind, " \"", name, "\"",
                      did_you_mean(name, names));
  }

  ChannelDrivers& drivers_of(int target, ChannelProperty property, const std::string& path) {
    Entry& entry = channels_[{target, property}];
    entry.path = path;
    if (property != ChannelProperty::morph_weight) entry.drivers.rest = clip_.skeleton->rest_pose().joint(target);
    return entry.drivers;
  }

  const AnimFile& file_;
  std::span<const std::string> node_names_;
  ClipDef clip_;
  std::map<std::pair<int, ChannelProperty>, Entry> channels_;
};

}  // namespace

Result<ClipDef> bake(const AnimFile& file, std::shared_ptr<const Skeleton> skeleton,
                     std::span<const std::string> node_names) {
  return ClipBaker(file, std::move(skeleton), node_names).bake();
}

}  // namespace anim_format

Result<ClipDef> bake_anim(const AnimFile& file, std::shared_ptr<const Skeleton> skeleton) {
  const StandardFloatMode mode;
  if (!skeleton) return make_error(ErrorCode::invalid_argument, "there is no skeleton to bake the clip on");
  SINEW_TRY(anim_format::check(file));
  return anim_format::bake(file, std::move(skeleton));
}

}  // namespace sinew

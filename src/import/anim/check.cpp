#include <set>

#include "import/anim/format.hpp"
#include "import/source_errors.hpp"

namespace sinew::anim_format {
namespace {

template <class... Parts>
Error invalid(const Parts&... parts) {
  return make_error(ErrorCode::invalid_argument, parts...);
}

template <class Enum>
bool is_among(Enum value, std::span<const std::string_view> names) {
  return static_cast<std::size_t>(value) < names.size();
}

// The squares of values must stay finite.
bool is_usable(float value) { return abs(value) <= 1e12F; }
bool is_usable(Vec4 value, int width) {
  return is_usable(value.x) && (width < 3 || (is_usable(value.y) && is_usable(value.z))) &&
         (width < 4 || is_usable(value.w));
}

// Each error begins with the name of its field.
class Checker {
 public:
  explicit Checker(const AnimFile& file) : file_(file) {}

  Result<void> check_file() {
    if (!(file_.frame_rate >= 1e-3F && file_.frame_rate <= 1e6F)) {
      return invalid("frame_rate: it is ", file_.frame_rate, ", but must be from 0.001 to a million");
    }
    SINEW_TRY(check_frame("frames", file_.frames));
    if (!file_.model.empty() && !(file_.skeleton.joints.empty() && file_.skeleton.morphs.empty())) {
      return invalid("skeleton: give a model or a skeleton, not both");
    }
    SINEW_TRY(within(Skeleton::create(file_.skeleton), "skeleton"));
    SINEW_TRY(check_each("tracks", file_.tracks, [&](const AnimTrack& track) { return check_track(track); }));
    SINEW_TRY(check_each("motions", file_.motions, [&](const AnimMotion& motion) { return check_motion(motion); }));
    return check_each("events", file_.events, [&](const AnimEvent& event) { return check_event(event); });
  }

 private:
  template <class Item, class Check>
  static Result<void> check_each(std::string_view field, const std::vector<Item>& items, Check check_item) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Result<void> checked = check_item(items[i]);
      if (!checked) return make_error(checked.error().code, field, "[", i, "].", checked.error().message);
    }
    return {};
  }

  Result<void> check_end(std::string_view field, double frame) const {
    const double seconds = frame / static_cast<double>(file_.frame_rate);
    if (seconds <= static_cast<double>(Clip::max_duration)) return {};
    return make_error(ErrorCode::limit_exceeded, field, ": it reaches ", seconds, " s; the limit is one hour a clip");
  }

  Result<void> check_frame(std::string_view field, float frame) const {
    if (!(frame >= 0)) return invalid(field, ": it is ", frame, ", but frames count from zero up");
    return check_end(field, static_cast<double>(frame));
  }

  Result<void> check_key(const AnimTrack& track, const AnimKey& key) const {
    SINEW_TRY(check_frame("frame", key.frame));
    if (&key != track.keys.data() && key.frame < (&key)[-1].frame) {
      return invalid("frame: ", key.frame, " comes after frame ", (&key)[-1].frame, ". Put the keys in order.");
    }
    if (!is_among(key.ease, ease_names)) return invalid("ease: there is no such kind");
    for (const auto& [field, value] : {std::pair("value", key.value),
                                       {"in_tangent", key.in_tangent.value_or(Vec4{})},
                                       {"out_tangent", key.out_tangent.value_or(Vec4{})}}) {
      if (!is_usable(value, width_of(track.property))) return invalid(field, ": it must be finite, and at most 1e12");
    }
    if (track.property == AnimProperty::rotation && length(key.value) < 1e-6F) {
      return invalid("value: a quaternion cannot be zero. No rotation is [0, 0, 0, 1].");
    }
    return {};
  }

  Result<void> check_track(const AnimTrack& track) {
    if (!is_among(track.property, property_names)) return invalid("property: there is no such kind");
    if (!animated_.emplace(track.target, channel_of(track.property)).second) {
      return invalid("property: an earlier track has the ",
                     property_names[static_cast<int>(channel_of(track.property))], " of \"", track.target,
                     "\" already. Merge the two.");
    }
    return check_each("keys", track.keys, [&](const AnimKey& key) { return check_key(track, key); });
  }

  Result<void> check_motion(const AnimMotion& motion) const {
    if (motion.kind != AnimMotionKind::turn && motion.kind != AnimMotionKind::move) {
      return invalid("kind: there is no such kind");
    }
    if (!is_usable(to_vec4(motion.axis, 0), 3) || length(motion.axis) < 1e-6F) {
      return invalid("axis: it must be finite, and not zero");
    }
    if (!is_usable(motion.amount)) {
      return invalid(motion.kind == AnimMotionKind::turn ? "turn" : "move", ": it must be finite, and at most 1e12");
    }
    SINEW_TRY(check_frame("from", motion.from));
    SINEW_TRY(check_frame("to", motion.to));
    if (motion.to <= motion.from) return invalid("to: it is ", motion.to, ", but must be after frame ", motion.from);
    if (!is_among(motion.ease, ease_names) || motion.ease == Ease::spline) {
      return invalid("ease: a motion has no tangents, so it takes any kind but \"spline\"");
    }
    if (!is_among(motion.mode, mode_names)) return invalid("mode: there is no such kind");
    if (motion.repeat < 1) return invalid("repeat: it is ", motion.repeat, ", but must be 1 or more");
    return check_end("repeat", last_frame(motion));
  }

  Result<void> check_event(const AnimEvent& event) const {
    if (event.name.empty()) return invalid("name: it is empty");
    SINEW_TRY(check_frame("frame", event.frame));
    SINEW_TRY(check_frame("frames", event.frames));
    return check_frame("frames", event.frame + event.frames);
  }

  const AnimFile& file_;
  std::set<std::pair<std::string_view, ChannelProperty>> animated_;
};

}  // namespace

Result<void> check(const AnimFile& file) { return Checker(file).check_file(); }

}  // namespace sinew::anim_format

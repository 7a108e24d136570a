#pragma once

#include <compare>
#include <map>

#include "sinew/import/anim_file.hpp"

namespace sinew {

/// One property of a joint, or the weight of a morph.
struct TrackId {
  int target = 0;
  ChannelProperty property = ChannelProperty::rotation;

  bool is_morph() const { return property == ChannelProperty::morph_weight; }
  auto operator<=>(const TrackId&) const = default;  // NOLINT(modernize-use-nullptr): Clang 14 sees a null in it.
};

inline constexpr ChannelProperty joint_properties[] = {ChannelProperty::rotation, ChannelProperty::translation,
                                                       ChannelProperty::scale};

/// An AnimFile that is bound to a skeleton. Copies share their tracks, so one can be kept for every step of undo.
struct ClipDraft {
  std::shared_ptr<const Skeleton> skeleton;
  std::string name;
  float frame_rate = 30;
  float frames = 0;
  std::map<TrackId, std::shared_ptr<const AnimTrack>> tracks;  ///< Each has a key at least.
  std::vector<AnimMotion> motions;
  std::vector<AnimEvent> events;

  /// None if there is no such track.
  std::span<const AnimKey> keys(TrackId id) const;
  /// A copy to change, which is empty if there is no such track.
  AnimTrack track(TrackId id) const;
  /// One with no keys is removed.
  void set_track(TrackId id, AnimTrack track);
  /// Whether the track holds degrees away from the rest rotation.
  bool has_angles(TrackId id) const;

  const std::string& target_name(TrackId id) const;
  /// As the track would hold it.
  Vec4 rest_value(TrackId id) const;
  /// The track that a motion adds to.
  TrackId track_of(const AnimMotion& motion) const;
  /// In frames: `frames`, or the end of the last key, motion or event.
  float length() const;
  /// The last whole frame that a clip can have.
  float frame_limit() const { return floor(Clip::max_duration * frame_rate); }
};

/// How many times a motion crosses its range.
inline float pass_count(const AnimMotion& motion) {
  return motion.repeat * (motion.mode == AnimRepeat::ping_pong ? 2.F : 1.F);
}
inline float last_frame(const AnimMotion& motion) { return lerp(motion.from, motion.to, pass_count(motion)); }

/// Finds joints and morphs by name. What drives one that the skeleton lacks is left out, and its name put in `missing`.
ClipDraft to_draft(AnimFile file, std::shared_ptr<const Skeleton> skeleton, std::vector<std::string>& missing);
/// With neither a model nor a skeleton.
AnimFile to_file(const ClipDraft& draft);

}  // namespace sinew

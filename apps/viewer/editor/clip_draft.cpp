#include "viewer/editor/clip_draft.hpp"

#include <algorithm>

namespace sinew {
namespace {

constexpr std::pair<ChannelProperty, AnimProperty> track_kinds[] = {
    {ChannelProperty::rotation, AnimProperty::rotation},
    {ChannelProperty::rotation, AnimProperty::angles},
    {ChannelProperty::translation, AnimProperty::translation},
    {ChannelProperty::scale, AnimProperty::scale},
    {ChannelProperty::morph_weight, AnimProperty::weight}};

using TrackKind = std::pair<ChannelProperty, AnimProperty>;

}  // namespace

std::span<const AnimKey> ClipDraft::keys(TrackId id) const {
  const auto found = tracks.find(id);
  return found == tracks.end() ? std::span<const AnimKey>() : found->second->keys;
}

AnimTrack ClipDraft::track(TrackId id) const {
  if (const auto found = tracks.find(id); found != tracks.end()) return *found->second;
  return {target_name(id), std::ranges::find(track_kinds, id.property, &TrackKind::first)->second};
}

void ClipDraft::set_track(TrackId id, AnimTrack track) {
  if (track.keys.empty()) {
    tracks.erase(id);
  } else {
    tracks[id] = std::make_shared<const AnimTrack>(std::move(track));
  }
}

bool ClipDraft::has_angles(TrackId id) const {
  return tracks.contains(id) && tracks.at(id)->property == AnimProperty::angles;
}

const std::string& ClipDraft::target_name(TrackId id) const {
  return (id.is_morph() ? skeleton->morph_names() : skeleton->joint_names())[id.target];
}

Vec4 ClipDraft::rest_value(TrackId id) const {
  if (id.is_morph()) return {skeleton->rest_pose().morph_weights()[id.target]};
  const Transform rest = skeleton->rest_pose().joint(id.target);
  if (id.property == ChannelProperty::rotation) return has_angles(id) ? Vec4{} : to_vec4(rest.rotation);
  return to_vec4(id.property == ChannelProperty::scale ? rest.scale : rest.translation, 0);
}

TrackId ClipDraft::track_of(const AnimMotion& motion) const {
  return {skeleton->find_joint(motion.joint).value(),
          motion.kind == AnimMotionKind::turn ? ChannelProperty::rotation : ChannelProperty::translation};
}

float ClipDraft::length() const {
  float end = frames;
  for (const auto& [id, track] : tracks) end = max(end, track->keys.back().frame);
  for (const AnimMotion& motion : motions) end = max(end, last_frame(motion));
  for (const AnimEvent& event : events) end = max(end, event.frame + event.frames);
  return end;
}

ClipDraft to_draft(AnimFile file, std::shared_ptr<const Skeleton> skeleton, std::vector<std::string>& missing) {
  ClipDraft draft{std::move(skeleton), std::move(file.name), file.frame_rate, file.frames};
  const auto find = [&](const std::string& name, bool is_morph) {
    const std::optional<int> found = is_morph ? draft.skeleton->find_morph(name) : draft.skeleton->find_joint(name);
    if (!found && std::ranges::count(missing, name) == 0) missing.push_back(name);
    return found;
  };
  for (AnimTrack& track : file.tracks) {
    const ChannelProperty property = std::ranges::find(track_kinds, track.property, &TrackKind::second)->first;
    if (const std::optional<int> target = find(track.target, track.property == AnimProperty::weight))
      draft.set_track({*target, property}, std::move(track));
  }
  for (AnimMotion& motion : file.motions) {
    if (find(motion.joint, false)) draft.motions.push_back(std::move(motion));
  }
  draft.events = std::move(file.events);
  return draft;
}

AnimFile to_file(const ClipDraft& draft) {
  AnimFile file{.name = draft.name,
                .frame_rate = draft.frame_rate,
                .frames = draft.frames,
                .motions = draft.motions,
                .events = draft.events};
  for (const auto& [id, track] : draft.tracks) file.tracks.push_back(*track);
  return file;
}

}  // namespace sinew

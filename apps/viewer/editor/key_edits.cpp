#include "viewer/editor/key_edits.hpp"

#include <algorithm>
#include <limits>

#include "viewer/editor/pose_edits.hpp"

namespace sinew {
namespace {

CopiedKeys take_keys(const ClipDraft& draft, const KeySelection& selection, float shift) {
  CopiedKeys taken;
  for (const auto& entry : selection) {
    AnimTrack& track = taken[entry.first] = draft.track(entry.first);
    std::erase_if(track.keys, [&](const AnimKey& key) { return !entry.second.contains(key.frame); });
    for (AnimKey& key : track.keys) key.frame += shift;
  }
  return taken;
}

/// The keys are of the same kind as the track's.
void merge_keys(AnimTrack& track, const std::vector<AnimKey>& keys, std::set<float>& frames) {
  for (const AnimKey& key : keys) frames.insert(key.frame);
  std::erase_if(track.keys, [&](const AnimKey& key) { return frames.contains(key.frame); });
  track.keys.insert(track.keys.end(), keys.begin(), keys.end());
  std::ranges::stable_sort(track.keys, {}, &AnimKey::frame);
}

}  // namespace

void select_keys(KeySelection& selection, const ClipDraft& draft, TrackId id, float from, float to) {
  const std::span<const AnimKey> keys = draft.keys(id);
  for (auto key = std::ranges::lower_bound(keys, from, {}, &AnimKey::frame); key != keys.end() && key->frame <= to;
       ++key) {
    selection[id].insert(key->frame);
  }
}

KeySelection existing_keys(const ClipDraft& draft, const KeySelection& selection) {
  KeySelection existing;
  for (const auto& [id, frames] : selection) {
    for (const float frame : frames) select_keys(existing, draft, id, frame, frame);
  }
  return existing;
}

float first_frame(const KeySelection& selection) {
  float first = std::numeric_limits<float>::infinity();
  for (const auto& [id, frames] : selection) first = min(first, *frames.begin());
  return first;
}

void delete_keys(ClipDraft& draft, const KeySelection& selection) {
  for (const auto& entry : selection) {
    AnimTrack track = draft.track(entry.first);
    std::erase_if(track.keys, [&](const AnimKey& key) { return entry.second.contains(key.frame); });
    draft.set_track(entry.first, std::move(track));
  }
}

CopiedKeys copy_keys(const ClipDraft& draft, const KeySelection& selection) {
  return take_keys(draft, selection, -first_frame(selection));
}

KeySelection paste_keys(ClipDraft& draft, const CopiedKeys& copied, float frame) {
  KeySelection landed;
  for (auto [id, piece] : copied) {
    AnimTrack track = draft.track(id);
    if (track.keys.empty()) track.property = piece.property;
    if (id.property == ChannelProperty::rotation)
      piece =
          with_rotations_as(track.property, std::move(piece), draft.skeleton->rest_pose().joint(id.target).rotation);
    for (AnimKey& key : piece.keys) key.frame += frame;
    merge_keys(track, piece.keys, landed[id]);
    draft.set_track(id, std::move(track));
  }
  return landed;
}

KeySelection move_keys(ClipDraft& draft, const KeySelection& selection, float frames) {
  const CopiedKeys moved = take_keys(draft, selection, max(frames, -first_frame(selection)));
  delete_keys(draft, selection);
  return paste_keys(draft, moved, 0);
}

void set_ease(ClipDraft& draft, const KeySelection& selection, Ease ease) {
  for (const auto& [id, frames] : selection) {
    AnimTrack track = draft.track(id);
    for (AnimKey& key : track.keys) {
      if (frames.contains(key.frame)) key.ease = ease;
    }
    draft.set_track(id, std::move(track));
  }
}

std::optional<Ease> common_ease(const ClipDraft& draft, const KeySelection& selection) {
  std::optional<Ease> common;
  for (const auto& [id, frames] : selection) {
    for (const AnimKey& key : draft.keys(id)) {
      if (!frames.contains(key.frame)) continue;
      if (common.value_or(key.ease) != key.ease) return std::nullopt;
      common = key.ease;
    }
  }
  return common;
}

}  // namespace sinew

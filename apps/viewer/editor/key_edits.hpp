// What a dope sheet does to keys. Two keys at one frame, which make a jump, are treated as one.
#pragma once

#include <set>

#include "viewer/editor/clip_draft.hpp"

namespace sinew {

/// The frames of the chosen keys of each track, of which there is one at least.
using KeySelection = std::map<TrackId, std::set<float>>;
/// Keys taken from their tracks. The first of them all is at frame 0.
using CopiedKeys = std::map<TrackId, AnimTrack>;

/// Adds the keys of a track from one frame to another, both included.
void select_keys(KeySelection& selection, const ClipDraft& draft, TrackId id, float from, float to);
/// Leaves out those that the draft no longer has.
KeySelection existing_keys(const ClipDraft& draft, const KeySelection& selection);
/// Infinite if there is none.
float first_frame(const KeySelection& selection);

void delete_keys(ClipDraft& draft, const KeySelection& selection);
CopiedKeys copy_keys(const ClipDraft& draft, const KeySelection& selection);
/// These two replace the keys that they land on, and give the keys that landed. None moves to before frame 0.
KeySelection paste_keys(ClipDraft& draft, const CopiedKeys& copied, float frame);
KeySelection move_keys(ClipDraft& draft, const KeySelection& selection, float frames);

void set_ease(ClipDraft& draft, const KeySelection& selection, Ease ease);
/// None if they differ, or if there are no keys.
std::optional<Ease> common_ease(const ClipDraft& draft, const KeySelection& selection);

}  // namespace sinew

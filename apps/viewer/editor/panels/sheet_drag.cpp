#include "viewer/editor/panels/sheet_drag.hpp"

#include <algorithm>
#include <cmath>

namespace sinew {

SheetDrag::SheetDrag(ClipEditor& editor, const std::vector<SheetRow>& rows, Vec2 place, float reach, bool extends)
    : start_(place) {
  editor.document().settle();
  if (extends) held_.keys = editor.selection.keys;
  if (place.y >= 0 && place.y < std::ssize(rows)) {
    const SheetRow& row = rows[static_cast<std::size_t>(place.y)];
    if (row.kind == SheetRow::Kind::motion) {
      const AnimMotion& motion = editor.draft().motions[row.motion];
      if (hold_bar(motion.from, motion.to, last_frame(motion), reach)) held_ = {.motion = row.motion};
    } else if (row.kind == SheetRow::Kind::events) {
      // A moment that lies on a range wins.
      const std::vector<AnimEvent>& events = editor.draft().events;
      for (int index = 0; const AnimEvent& event : events) {
        const float end = event.frame + event.frames;
        const bool is_shorter = held_.event < 0 || event.frames <= events[held_.event].frames;
        if (is_shorter && hold_bar(event.frame, end, end, reach)) held_ = {.event = index};
        ++index;
      }
    } else {
      hold_key(editor, row, reach, extends);
    }
  }
  editor.selection = held_;
}

void SheetDrag::hold_key(const ClipEditor& editor, const SheetRow& row, float reach, bool extends) {
  for (const TrackId id : row.tracks) {
    for (const AnimKey& key : editor.draft().keys(id)) {
      if (abs(key.frame - start_.x) > reach) continue;
      reach = abs(key.frame - start_.x);
      held_frame_ = key.frame;
      kind_ = Kind::keys;
    }
  }
  if (kind_ != Kind::keys) return;
  KeySelection pressed;
  for (const TrackId id : row.tracks) select_keys(pressed, editor.draft(), id, held_frame_, held_frame_);
  const KeySelection& before = editor.selection.keys;
  const bool was_selected = std::ranges::all_of(pressed, [&](const auto& entry) {
    return before.contains(entry.first) && before.at(entry.first).contains(held_frame_);
  });
  if (was_selected) held_.keys = before;
  for (const auto& [id, frames] : pressed) {
    held_.keys[id].insert(held_frame_);
    if (was_selected && extends) held_.keys[id].erase(held_frame_);
    if (held_.keys[id].empty()) held_.keys.erase(id);
  }
}

bool SheetDrag::hold_bar(float from, float to, float end, float reach) {
  if (start_.x < from - reach || start_.x > end + reach) return false;
  kind_ = abs(start_.x - to) < min(reach, abs(start_.x - from)) ? Kind::bar_end : Kind::bar;
  held_frame_ = from;
  return true;
}

void SheetDrag::move_to(ClipEditor& editor, const std::vector<SheetRow>& rows, Vec2 place) {
  if (kind_ == Kind::box) return select_box(editor, rows, place);
  const float shift = std::round(place.x - start_.x);
  if (std::exchange(shift_, shift) == shift || held_.is_empty()) return;
  shift == 0 ? cancel(editor) : shift_by(editor, shift);
}

void SheetDrag::cancel(ClipEditor& editor) const {
  editor.document().cancel_drag();
  editor.selection = held_;
}

void SheetDrag::select_box(ClipEditor& editor, const std::vector<SheetRow>& rows, Vec2 corner) const {
  editor.selection = held_;
  for (int index = 0; index < std::ssize(rows); ++index) {
    if (index + 1 < min(start_.y, corner.y) || index > max(start_.y, corner.y)) continue;
    for (const TrackId id : rows[index].tracks)
      select_keys(editor.selection.keys, editor.draft(), id, min(start_.x, corner.x), max(start_.x, corner.x));
  }
}

void SheetDrag::shift_by(ClipEditor& editor, float frames) const {
  ClipDocument& document = editor.document();
  if (kind_ == Kind::keys) {
    KeySelection landed;
    document.drag("move keys", [&](ClipDraft& draft) { landed = move_keys(draft, held_.keys, frames); });
    editor.selection.keys = std::move(landed);
    return;
  }
  const float shift = kind_ == Kind::bar ? max(frames, -held_frame_) : 0, growth = kind_ == Kind::bar ? 0 : frames;
  if (held_.motion >= 0) {
    document.drag("move a motion", [&](ClipDraft& draft) {
      AnimMotion& motion = draft.motions[held_.motion];
      motion.to = max(motion.to + growth, min(motion.from + 1, motion.to)) + shift;
      motion.from += shift;
    });
  } else {
    document.drag("move an event", [&](ClipDraft& draft) {
      AnimEvent& event = draft.events[held_.event];
      event.frame += shift;
      event.frames = max(event.frames + growth, 0);
    });
  }
}

}  // namespace sinew

// The rows of the dope sheet, and how they are drawn.
#pragma once

#include <imgui.h>

#include "viewer/editor/clip_editor.hpp"

namespace sinew {

struct SheetRow {
  enum class Kind { events, all_keys, joint, track, motion };

  Kind kind = Kind::events;
  std::string label;
  std::vector<TrackId> tracks;  ///< Whose keys it shows.
  int joint = -1;
  int motion = -1;
};

/// The events, all keys at once, and then each joint that is animated or chosen and each morph that has keys. Below a
/// joint come its tracks, if it is `unfolded`, and its motions.
std::vector<SheetRow> list_sheet_rows(const ClipEditor& editor, const std::set<int>& unfolded);

/// Where frames lie on the screen.
struct FrameScale {
  float left = 0, right = 1;  ///< In pixels.
  float first = 0, last = 1;  ///< The frames there.

  float x_of(float frame) const { return lerp(left, right, (frame - first) / (last - first)); }
  float frame_at(float x) const { return lerp(first, last, (x - left) / (right - left)); }
};

/// These draw in the current window, from `top` to `bottom`.
void draw_frame_numbers(const FrameScale& scale, float current_frame, float top, float bottom);
/// The grid, and a shade over what lies outside the clip.
void draw_sheet_ground(const FrameScale& scale, float length, float top, float bottom);
void draw_sheet_row(const ClipEditor& editor, const SheetRow& row, const FrameScale& scale, float top, float bottom);

}  // namespace sinew

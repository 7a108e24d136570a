#pragma once

#include "viewer/editor/panels/sheet_drag.hpp"

namespace sinew {

class ViewerState;

/// A ruler to scrub, over rows of keys, motions and events to select and drag.
class DopeSheet {
 public:
  /// Fills what is left of the current window.
  void show(ViewerState& state);

 private:
  void fit_scale(const ClipEditor& editor);
  void zoom_and_pan(bool zooms, float frame_limit);
  void show_ruler(ClipEditor& editor);
  void show_rows(ViewerState& state);
  void show_band(ClipEditor& editor, std::span<const SheetRow> rows, float origin, float top, float bottom);
  void show_label(ClipEditor& editor, const SheetRow& row, ImVec2 corner);
  void use_mouse(ClipEditor& editor, const std::vector<SheetRow>& rows, float top);

  FrameScale scale_;
  bool shows_whole_clip_ = true;
  float seen_frame_ = 0;
  std::set<int> unfolded_;
  int followed_ = -1;  // The chosen joint, once it has been brought into sight.
  std::optional<SheetDrag> drag_;
  std::optional<SheetRow> pressed_row_;
  bool is_double_click_ = false;
};

}  // namespace sinew

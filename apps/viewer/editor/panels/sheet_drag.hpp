#pragma once

#include "viewer/editor/panels/sheet_rows.hpp"

namespace sinew {

/// What the left button does on the dope sheet, from press to release. A place there is a frame, and a number of rows
/// from the top. An edit that fails is thrown.
class SheetDrag {
 public:
  /// Selects what is within `reach` frames of the place, or begins a box. `extends` keeps the keys that were selected.
  SheetDrag(ClipEditor& editor, const std::vector<SheetRow>& rows, Vec2 place, float reach, bool extends);

  void move_to(ClipEditor& editor, const std::vector<SheetRow>& rows, Vec2 place);
  /// Puts back what was being moved.
  void cancel(ClipEditor& editor) const;

  bool is_box() const { return kind_ == Kind::box; }
  Vec2 start() const { return start_; }
  /// Of the key or the bar that was pressed, before it moved.
  float held_frame() const { return held_frame_; }

 private:
  enum class Kind { box, keys, bar, bar_end };

  void hold_key(const ClipEditor& editor, const SheetRow& row, float reach, bool extends);
  bool hold_bar(float from, float to, float end, float reach);
  void select_box(ClipEditor& editor, const std::vector<SheetRow>& rows, Vec2 corner) const;
  void shift_by(ClipEditor& editor, float frames) const;

  Kind kind_ = Kind::box;
  Vec2 start_;
  float held_frame_ = 0;
  Selection held_;
  float shift_ = 0;
};

}  // namespace sinew

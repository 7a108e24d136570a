#pragma once

#include "viewer/editor/panels/editor_screen.hpp"
#include "viewer/panels/open_dialog.hpp"
#include "viewer/ui/ui.hpp"

namespace sinew {

/// Lays the panels out round the view, and shares the input between them. It needs no window and no OpenGL.
class Shell {
 public:
  explicit Shell(bool shows_panels, float scale = 1) : ui_(scale), scale_(scale), shows_panels_(shows_panels) {}

  /// Where the model is shown. A small picture has no room for panels, and is all view.
  PixelRect view(PixelSize size) const;

  /// One frame.
  void update(ViewerState& state, const Input& input, PixelSize size);
  bool wants_to_quit() const { return wants_to_quit_; }
  Ui& ui() { return ui_; }

 private:
  void update_viewer(ViewerState& state, const Input& input, PixelSize size);
  void update_editor(ViewerState& state, const Input& input, PixelSize size);

  Ui ui_;
  OpenDialog open_dialog_;
  std::optional<EditorScreen> editor_screen_;
  float scale_;
  bool shows_panels_;
  bool wants_to_open_ = false;
  bool wants_to_quit_ = false;
};

}  // namespace sinew

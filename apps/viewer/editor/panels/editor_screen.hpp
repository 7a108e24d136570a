#pragma once

#include "viewer/editor/panels/dope_sheet.hpp"
#include "viewer/editor/panels/joint_tree.hpp"
#include "viewer/editor/panels/save_dialog.hpp"
#include "viewer/ui/panes.hpp"

namespace sinew {

/// The editor's panels, with what they remember while one clip is edited.
class EditorScreen {
 public:
  /// Belongs in a frame of a Ui, while the state has an editor.
  void show(ViewerState& state, const Panes& panes);

  SaveDialog save_dialog;

 private:
  void show_clip(ViewerState& state);

  JointTree joint_tree_;
  DopeSheet dope_sheet_;
  Vec3 typed_angles_;
};

}  // namespace sinew

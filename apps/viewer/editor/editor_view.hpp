#pragma once

#include "viewer/editor/gizmo.hpp"

namespace sinew {

class HeldPose;
class ModelViewer;

/// Shows an editor's pose on a viewer's model for as long as it lives, and lets the mouse pick and pose joints there.
class EditorView {
 public:
  /// Pauses the viewer. Both must outlive it.
  EditorView(ClipEditor& editor, ModelViewer& viewer);
  ~EditorView();
  EditorView(const EditorView&) = delete;
  EditorView& operator=(const EditorView&) = delete;

  /// Shares the input between the gizmo, the camera and the editor. `scale` enlarges the gizmo with the text.
  void update(const Input& input, PixelSize size, float scale = 1);
  bool is_dragging() const { return drag_.has_value(); }

  /// None while no joint is chosen.
  std::optional<Gizmo> gizmo() const;
  /// Of the chosen joint's parent, with the model at about a person's size.
  float units_in_a_metre() const;
  /// The bones, the chosen joint's path, and the gizmo.
  Overlay overlay() const;

 private:
  struct Drag {
    Gizmo gizmo;
    int handle = 0;
    Mat3 world_to_parent;
    Vec2 cursor;
    float angle = 0;
  };

  /// Of the chosen joint.
  Mat3 world_to_parent() const;
  void use_mouse(const Input& input);
  void begin_drag();
  void continue_drag(bool snaps);
  /// Of several in one place, the next after the chosen one. Failing that, the one whose bone is near. Or -1.
  int joint_under_cursor() const;
  void show_pose();
  Vec3 position_of(int joint) const { return translation_of(world_matrices_[joint]); }
  void add_bones(Overlay& overlay) const;
  void add_path(Overlay& overlay) const;

  ClipEditor& editor_;
  ModelViewer& viewer_;
  std::shared_ptr<HeldPose> held_pose_;
  std::vector<Mat3x4> world_matrices_;
  PixelSize size_;
  float scale_ = 1;
  Vec2 cursor_{-1, -1};
  std::optional<Vec2> pressed_at_;
  bool has_moved_ = false;  // Since the press, and far enough to make it no click.
  std::optional<Drag> drag_;
};

}  // namespace sinew

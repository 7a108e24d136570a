// What an EditorView draws over the model.
#include <cmath>

#include "viewer/editor/editor_view.hpp"
#include "viewer/model_viewer.hpp"

namespace sinew {
namespace {

constexpr Pixel plain_bone_color{40, 52, 78}, plain_joint_color{90, 200, 255}, chosen_color{255, 150, 30};
constexpr Pixel past_path_color{0, 170, 160}, coming_path_color{205, 50, 205};

}  // namespace

Overlay EditorView::overlay() const {
  Overlay overlay;
  if (editor_.shows_bones) add_bones(overlay);
  const std::optional<Gizmo> shown = gizmo();
  std::optional<int> lit_handle = drag_ ? std::optional(drag_->handle) : std::nullopt;
  if (shown) {
    if (editor_.shows_path) add_path(overlay);
    if (!pressed_at_) lit_handle = shown->handle_at(cursor_);
    if (!editor_.is_playing()) shown->draw(overlay, lit_handle);
    overlay.dots.push_back({position_of(editor_.joint()), chosen_color, 1.6F});
  }
  const int hovered = pressed_at_ ? -1 : joint_under_cursor();
  if (hovered >= 0 && !lit_handle) {
    overlay.dots.push_back({position_of(hovered), {255, 255, 255}, 1.4F});
    overlay.labels.push_back({position_of(hovered), editor_.draft().skeleton->joint_names()[hovered]});
  }
  return overlay;
}

void EditorView::add_bones(Overlay& overlay) const {
  for (int joint = 0; const int parent : editor_.draft().skeleton->parents()) {
    const Vec3 position = position_of(joint++);
    overlay.dots.push_back({position, plain_joint_color});
    if (parent < 0) continue;
    const bool is_chosen = parent == editor_.joint();
    overlay.lines.push_back(
        {position_of(parent), position, is_chosen ? chosen_color : plain_bone_color, is_chosen ? 2.F : 1.F});
  }
}

// With a dot at every frame, whose spacing shows the speed, and a large one at each of the joint's keys.
void EditorView::add_path(Overlay& overlay) const {
  constexpr int reach = 120, steps_a_frame = 3;
  const ClipDraft& draft = editor_.draft();
  const int joint = editor_.joint();
  const auto position_at = [&](float frame) {
    const Mat3x4 matrix = editor_.document().curves().model_matrix_at(joint, frame);
    return transform_point(viewer_.model_to_world(), translation_of(matrix));
  };
  const float first = max(floor(editor_.frame()) - reach, 0), last = min(first + 2 * reach, draft.length());
  const int steps = static_cast<int>(std::ceil((last - first) * steps_a_frame));
  Vec3 before = position_at(first);
  for (int step = 0; step <= steps; ++step) {
    const float frame = min(first + static_cast<float>(step) / steps_a_frame, last);
    const Vec3 position = position_at(frame);
    const Pixel color = frame <= editor_.frame() ? past_path_color : coming_path_color;
    overlay.lines.push_back({std::exchange(before, position), position, color, 1.2F});
    if (step % steps_a_frame == 0) overlay.dots.push_back({position, color, 0.75F});
  }
  for (const ChannelProperty property : joint_properties) {
    const std::span<const AnimKey> keys = draft.keys({joint, property});
    if (keys.size() > draft.length() / 2) continue;  // A key at every frame says nothing.
    for (const AnimKey& key : keys) {
      if (key.frame >= first && key.frame <= last)
        overlay.dots.push_back({position_at(key.frame), {255, 235, 90}, 1.2F});
    }
  }
}

}  // namespace sinew

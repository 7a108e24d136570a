#include "viewer/editor/editor_view.hpp"

#include <cmath>

#include "sinew/anim/kernels.hpp"
#include "viewer/model_viewer.hpp"

namespace sinew {

/// Writes one pose over all that lies below it.
class HeldPose final : public Controller {
 public:
  void update(float, Pose& below, const Blend&) override { below = pose; }
  void save(ByteWriter&) const override {}
  Result<void> restore(ByteReader&) override { return {}; }

  Pose pose;
};

EditorView::EditorView(ClipEditor& editor, ModelViewer& viewer)
    : editor_(editor),
      viewer_(viewer),
      held_pose_(std::make_shared<HeldPose>()),
      world_matrices_(viewer.model().skeleton->joint_count()) {
  viewer_.playback().set_paused(true);
  or_throw(
      viewer_.exhibit().skin().attach(held_pose_, {.order = static_cast<int>(viewer_.playback().layers().size()) + 1}));
  show_pose();
}

// NOLINTNEXTLINE(bugprone-exception-escape): an exhibit keeps its skin for as long as it lives.
EditorView::~EditorView() { std::ignore = viewer_.exhibit().skin().detach(*held_pose_); }

void EditorView::update(const Input& input, PixelSize size, float scale) {
  size_ = size;
  scale_ = scale;
  use_mouse(input);
  viewer_.update(drag_ ? Input{} : Input{.turn = input.turn, .pan = input.pan, .wheel = input.wheel}, size);
  if (!drag_) editor_.update(input);
  show_pose();
  if (drag_ || input.control()) return;
  if (input.was_pressed(Key::f)) viewer_.frame_model();
  if (input.was_pressed(Key::c) && editor_.joint() >= 0) viewer_.look_at(position_of(editor_.joint()));
}

void EditorView::show_pose() {
  held_pose_->pose = editor_.document().curves().pose_at(editor_.frame());
  or_throw(local_to_model(*editor_.draft().skeleton, held_pose_->pose, world_matrices_));
  for (Mat3x4& matrix : world_matrices_) matrix = viewer_.model_to_world() * matrix;
  viewer_.playback().refresh();
}

std::optional<Gizmo> EditorView::gizmo() const {
  if (editor_.joint() < 0) return std::nullopt;
  RigidTransform frame = to_rigid_transform(world_matrices_[editor_.joint()]);
  if (editor_.uses_world_axes) frame.rotation = {};
  return Gizmo(editor_.tool, frame, viewer_.camera(), size_, scale_);
}

Mat3 EditorView::world_to_parent() const {
  const int parent = editor_.joint() < 0 ? -1 : editor_.draft().skeleton->parents()[editor_.joint()];
  return inverse(to_mat3(parent < 0 ? viewer_.model_to_world() : world_matrices_[parent]));
}

float EditorView::units_in_a_metre() const { return length(world_to_parent() * y_axis); }

void EditorView::use_mouse(const Input& input) {
  cursor_ = input.cursor;
  if (!input.buttons[left_button]) {
    if (std::exchange(pressed_at_, std::nullopt) && !has_moved_) editor_.choose_joint(joint_under_cursor());
    if (std::exchange(drag_, std::nullopt)) editor_.document().settle();
    return;
  }
  if (!pressed_at_) {
    pressed_at_ = cursor_;
    has_moved_ = false;
    if (!input.shift()) begin_drag();
  }
  has_moved_ = has_moved_ || length(cursor_ - *pressed_at_) > 3 * scale_;
  if (drag_ && input.was_pressed(Key::escape)) {
    editor_.document().cancel_drag();
    drag_.reset();
    has_moved_ = true;
  }
  if (drag_ && has_moved_) continue_drag(input.control());
}

void EditorView::begin_drag() {
  const std::optional<Gizmo> shown = gizmo();
  const std::optional<int> handle = shown ? shown->handle_at(cursor_) : std::nullopt;
  if (!handle) return;
  editor_.set_playing(false);
  editor_.document().settle();
  drag_ = {*shown, *handle, world_to_parent(), cursor_};
}

void EditorView::continue_drag(bool snaps) {
  const int joint = editor_.joint();
  const KeyPlace place = editor_.key_place();
  if (drag_->gizmo.tool() == Tool::move) {
    const Vec3 shift = drag_->world_to_parent * drag_->gizmo.shift(drag_->handle, *pressed_at_, cursor_);
    return editor_.document().drag("move a joint", [&](ClipDraft& draft) { move_joint(draft, joint, place, shift); });
  }
  drag_->angle += drag_->gizmo.angle(drag_->handle, std::exchange(drag_->cursor, cursor_), cursor_);
  const float angle = snaps ? radians(15) * std::round(drag_->angle / radians(15)) : drag_->angle;
  const AxisAngle turn{normalize(drag_->world_to_parent * drag_->gizmo.axis(drag_->handle), x_axis),
                       determinant(drag_->world_to_parent) < 0 ? -angle : angle};  // A mirror reverses a turn.
  editor_.document().drag("turn a joint", [&](ClipDraft& draft) { turn_joint(draft, joint, place, turn); });
}

int EditorView::joint_under_cursor() const {
  const std::span<const std::int16_t> parents = editor_.draft().skeleton->parents();
  const int count = static_cast<int>(parents.size());
  const auto gap_to = [this](int from, int to) {
    return pixels_to_line(cursor_, position_of(from), position_of(to), viewer_.camera(), size_) / scale_;
  };
  int nearest = -1;
  float least = 9;
  for (int step = 1; step <= count; ++step) {
    const int joint = (editor_.joint() + step) % count;
    if (const float gap = gap_to(joint, joint); gap < least) std::tie(least, nearest) = std::pair(gap - 0.5F, joint);
  }
  if (nearest >= 0) return nearest;
  least = 20;
  for (int joint = 0; joint < count; ++joint) {
    if (parents[joint] < 0) continue;
    if (const float gap = gap_to(parents[joint], joint); gap < least)
      std::tie(least, nearest) = std::pair(gap, parents[joint]);
  }
  return nearest;
}

}  // namespace sinew

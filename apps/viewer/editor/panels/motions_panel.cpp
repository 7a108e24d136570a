#include <fmt/core.h>

#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {
namespace {

constexpr const char* motion_axis_names[] = {"X", "Y", "Z", "-X", "-Y", "-Z"};
constexpr Vec3 motion_axes[] = {x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis};
constexpr const char* repeat_names[] = {"Go on", "Restart", "Ping-pong"};

std::string name_of_axis(Vec3 axis) {
  const auto found = std::ranges::find(motion_axes, axis);
  if (found != std::end(motion_axes)) return motion_axis_names[found - motion_axes];
  return fmt::format("{:.2g} {:.2g} {:.2g}", axis.x, axis.y, axis.z);
}

/// Two to a row.
bool edit_motion(AnimMotion& motion, float frame_limit, float units_in_a_metre) {
  bool is_changed = false;
  ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  is_changed |= motion.kind == AnimMotionKind::turn
                    ? widgets::numbers("##amount", {&motion.amount, 1}, 1, "By %.1f°")
                    : widgets::numbers("##amount", {&motion.amount, 1}, 0.002F * units_in_a_metre, "By %.4g");
  ImGui::SameLine();
  const int axis =
      widgets::pick("##axis", name_of_axis(motion.axis), 6, [](int one) { return motion_axis_names[one]; });
  widgets::tooltip("Among the joint's own axes");
  if (axis >= 0) motion.axis = motion_axes[axis];

  float from = motion.from, frames = motion.to - motion.from;
  bool is_retimed = widgets::numbers("##from", {&from, 1}, 0.25F, "From frame %.0f", 0, frame_limit);
  ImGui::SameLine();
  is_retimed |= widgets::numbers("##frames", {&frames, 1}, 0.25F, "For %.0f frames", 1, frame_limit);
  if (is_retimed) std::tie(motion.from, motion.to) = std::pair(from, from + frames);

  auto repeat = static_cast<float>(motion.repeat);
  if (widgets::numbers("##repeat", {&repeat, 1}, 0.05F, "Times: %.0f", 1, 1e4F)) {
    motion.repeat = static_cast<int>(repeat);
    is_changed = true;
  }
  ImGui::SameLine();
  const int mode = widgets::pick("##mode", repeat_names[static_cast<int>(motion.mode)], 3,
                                 [](int one) { return repeat_names[one]; });
  widgets::tooltip("Each time goes on from the last, jumps back first, or goes out and back");
  if (mode >= 0) motion.mode = static_cast<AnimRepeat>(mode);

  const std::optional<Ease> ease = pick_ease("##ease", motion.ease, false);
  motion.ease = ease.value_or(motion.ease);
  ImGui::PopItemWidth();
  return is_changed || is_retimed || axis >= 0 || mode >= 0 || ease;
}

}  // namespace

std::string summary_of(const AnimMotion& motion) {
  const bool turns = motion.kind == AnimMotionKind::turn;
  return fmt::format("{:.4g}{} {}", motion.amount, turns ? "° about" : " along", name_of_axis(motion.axis));
}

void motions_panel(ViewerState& state) {
  ClipEditor& editor = *state.editor();
  const bool has_joint = editor.joint() >= 0;
  if (widgets::button("Add a turn", "A turn on top of the joint's keys, from this frame", has_joint))
    state.attempt([&] { editor.add_motion(AnimMotionKind::turn); });
  ImGui::SameLine();
  if (widgets::button("Add a move", "A move on top of the joint's keys, from this frame", has_joint))
    state.attempt([&] { editor.add_motion(AnimMotionKind::move); });
  const int index = editor.selection.motion;
  if (index < 0) return;

  AnimMotion motion = editor.draft().motions[index];
  if (edit_motion(motion, editor.draft().frame_limit(), state.editor_view().units_in_a_metre()))
    edit_by_widget(state, "change a motion", [&](ClipDraft& draft) { draft.motions[index] = motion; });
  ImGui::SameLine();
  if (widgets::button("Delete", "Delete this motion")) state.attempt([&] { editor.delete_selection(); });
}

}  // namespace sinew

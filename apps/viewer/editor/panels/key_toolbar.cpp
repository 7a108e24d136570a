#include <fmt/core.h>

#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {
namespace {

using widgets::em;

// In the order of Ease.
constexpr const char* ease_labels[] = {"Linear", "Step", "Ease in", "Ease out", "Ease in, out", "Overshoot", "Spline"};

void show_editor_transport(ClipEditor& editor) {
  if (widgets::button(editor.is_playing() ? "Pause###play" : "Play###play", "Space", true, em(3.8F)))
    editor.set_playing(!editor.is_playing());
  for (const int direction : {-1, 1}) {
    ImGui::SameLine(0, em(0.2F));
    if (ImGui::ArrowButton(direction < 0 ? "earlier" : "later", direction < 0 ? ImGuiDir_Left : ImGuiDir_Right))
      editor.seek_key(direction);
    widgets::tooltip(direction < 0 ? "To the key before (comma)" : "To the next key (full stop)");
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(3.6F));
  if (float frame = editor.frame(); widgets::numbers("##frame", {&frame, 1}, 0.25F, "%.0f", 0)) editor.seek(frame);
  widgets::tooltip("The frame. Left and Right step it");
}

}  // namespace

std::optional<Ease> pick_ease(const char* label, std::optional<Ease> current, bool offers_spline) {
  const int picked =
      widgets::pick(label, current ? ease_labels[static_cast<int>(*current)] : "Ease...",
                    std::ssize(ease_labels) - (offers_spline ? 0 : 1), [](int index) { return ease_labels[index]; });
  return picked < 0 ? std::nullopt : std::optional(static_cast<Ease>(picked));
}

void key_toolbar(ViewerState& state) {
  ClipEditor& editor = *state.editor();
  const auto command = [&](const char* label, std::string_view help, bool is_enabled, void (ClipEditor::*run)(),
                           float gap = 0.2F) {
    ImGui::SameLine(0, em(gap));
    if (widgets::button(label, help, is_enabled)) state.attempt([&] { (editor.*run)(); });
  };
  show_editor_transport(editor);
  command("Key", "Key the joint as it stands, or with none chosen, every track (K)",
          editor.joint() >= 0 || !editor.draft().tracks.empty(), &ClipEditor::set_key, 1);
  command("Copy", "Ctrl+C", !editor.selection.keys.empty(), &ClipEditor::copy);
  command("Paste", "At this frame (Ctrl+V)", editor.can_paste(), &ClipEditor::paste);
  command("Delete", "Del", !editor.selection.is_empty(), &ClipEditor::delete_selection);

  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(8.4F));
  ImGui::BeginDisabled(editor.selection.keys.empty());
  const std::optional<Ease> ease = pick_ease("##ease", common_ease(editor.draft(), editor.selection.keys), true);
  ImGui::EndDisabled();
  widgets::tooltip("The way from each selected key to the next");
  if (ease) state.attempt([&] { editor.choose_ease(*ease); });

  const ClipDocument& document = editor.document();
  command("Undo", fmt::format("Undo: {} (Ctrl+Z)", document.undo_label()), !document.undo_label().empty(),
          &ClipEditor::undo, 1);
  command("Redo", fmt::format("Redo: {} (Ctrl+Y)", document.redo_label()), !document.redo_label().empty(),
          &ClipEditor::redo);
  ImGui::SameLine(0, em(1));
  ImGui::SetNextItemWidth(em(8));
  widgets::slider("##speed", editor.speed, 0.05F, 2, "Speed %.2f");
  ImGui::SameLine();
  widgets::text(fmt::format(" {:.3f} / {:.3f} s", editor.frame() / editor.draft().frame_rate,
                            editor.draft().length() / editor.draft().frame_rate));
}

}  // namespace sinew

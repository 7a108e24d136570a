#include "viewer/editor/panels/editor_screen.hpp"

#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {
namespace {

using widgets::em;

void show_clip_fields(ViewerState& state) {
  const auto draft = [&state]() -> const ClipDraft& { return state.editor()->draft(); };
  ImGui::SetNextItemWidth(-1);
  std::string name = draft().name;
  widgets::text_field("##name", "Named after its file", name);
  widgets::tooltip("The name that a game plays it by");
  if (name != draft().name) edit_by_widget(state, "rename the clip", [&](ClipDraft& changed) { changed.name = name; });

  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
  float frames = draft().length(), rate = draft().frame_rate;
  if (widgets::numbers("##frames", {&frames, 1}, 0.25F, "%.0f frames", 0, draft().frame_limit()))
    edit_by_widget(state, "change the length", [&](ClipDraft& changed) { changed.frames = frames; });
  widgets::tooltip("The clip's length. It lasts until its last key, motion and event at least");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (widgets::numbers("##rate", {&rate, 1}, 0.25F, "%.0f fps", 1, 1000))
    edit_by_widget(state, "change the frame rate", [&](ClipDraft& changed) { set_frame_rate(changed, rate); });
  widgets::tooltip("Frames a second. Keys keep their frames, so this changes the speed");
}

}  // namespace

void EditorScreen::show_clip(ViewerState& state) {
  const ClipEditor& editor = *state.editor();
  const ClipDocument& document = state.editor()->document();
  if (widgets::toggle("Save", document.is_modified(), "Ctrl+S")) save_dialog.save();
  ImGui::SameLine();
  if (widgets::button("Save as...", "Ctrl+Shift+S")) save_dialog.save_as();
  ImGui::SameLine();
  if (widgets::button("Close", "Back to the viewer (Esc)")) save_dialog.leave([&state] { state.close_editor(); });
  const bool has_file = !document.path().empty();
  widgets::note(!has_file ? "No file yet" : editor.name() + (document.is_modified() ? ", changed" : ", saved"));
  if (has_file) widgets::tooltip(document.path().string());
  show_clip_fields(state);
}

void EditorScreen::show(ViewerState& state, const Panes& panes) {
  ClipEditor& editor = *state.editor();
  widgets::pane("editor left", panes.left, [&] {
    widgets::section("Clip", [&] { show_clip(state); });
    widgets::section("Joints", [&] { joint_tree_.show(editor); });
  });
  widgets::pane("editor right", panes.right, [&] {
    ImGui::PushItemWidth(-em(3.6F));
    widgets::section("Pose", [&] { pose_panel(state, typed_angles_); });
    widgets::section("Motions", [&] { motions_panel(state); });
    widgets::section("Events", [&] { events_panel(state); });
    if (editor.draft().skeleton->morph_count() > 0) widgets::section("Morphs", [&] { morphs_panel(state); });
    ImGui::PopItemWidth();
  });
  widgets::pane("editor bottom", panes.bottom, [&] {
    key_toolbar(state);
    dope_sheet_.show(state);
  });
  if (!ImGui::IsAnyItemActive() && !state.editor_view().is_dragging()) editor.document().settle();
}

}  // namespace sinew

#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {

void events_panel(ViewerState& state) {
  ClipEditor& editor = *state.editor();
  const bool is_added = widgets::button("Add an event", "A name that the game is told of, at this frame");
  if (is_added) state.attempt([&] { editor.add_event(); });
  if (editor.selection.event >= 0) {
    ImGui::SameLine();
    if (widgets::button("Delete", "Delete this event")) state.attempt([&] { editor.delete_selection(); });
  }
  const int index = editor.selection.event;
  if (index < 0) return;

  AnimEvent event = editor.draft().events[index];
  const float limit = editor.draft().frame_limit();
  if (is_added) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  widgets::text_field("##name", "Its name", event.name);
  bool is_changed = event.name != editor.draft().events[index].name;
  ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  is_changed |= widgets::numbers("##frame", {&event.frame, 1}, 0.25F, "At frame %.0f", 0, limit);
  ImGui::SameLine();
  is_changed |= widgets::numbers("##frames", {&event.frames, 1}, 0.25F, "For %.0f frames", 0, limit);
  ImGui::PopItemWidth();
  if (is_changed && !event.name.empty())
    edit_by_widget(state, "change an event", [&](ClipDraft& draft) { draft.events[index] = event; });
}

}  // namespace sinew

#include "viewer/panels/panels.hpp"

namespace sinew {

void messages_panel(ViewerState& state, PixelRect view) {
  if (state.messages.empty()) return;
  const float margin = widgets::em(0.6F), width = max(view.size.width - 2 * margin, 1.F);
  ImGui::SetNextWindowPos({view.left + margin, view.top + view.size.height - margin}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, view.size.height / 3.F});
  constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;
  if (ImGui::Begin("messages", nullptr, flags)) {
    if (ImGui::Button("Dismiss")) state.messages.clear();
    ImGui::SameLine();
    ImGui::BeginGroup();
    for (auto message = state.messages.rbegin(); message != state.messages.rend(); ++message) {
      ImGui::PushStyleColor(ImGuiCol_Text, message->is_error ? widgets::error_color : IM_COL32(240, 205, 110, 255));
      widgets::wrapped_text((message->is_error ? "Error: " : "Warning: ") + message->text);
      ImGui::PopStyleColor();
    }
    ImGui::EndGroup();
  }
  ImGui::End();
}

}  // namespace sinew

#include "viewer/ui/widgets.hpp"

#include <imgui_stdlib.h>

#include "viewer/ui/ui.hpp"

namespace sinew::widgets {

void text(std::string_view content) {
  request_characters(content);
  if (content.empty()) content = "";
  ImGui::TextUnformatted(content.data(), content.data() + content.size());
}

void wrapped_text(std::string_view content) {
  ImGui::PushTextWrapPos();
  text(content);
  ImGui::PopTextWrapPos();
}

void note(std::string_view content) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
  wrapped_text(content);
  ImGui::PopStyleColor();
}

void tooltip(std::string_view content) {
  if (!ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  text(content);
  ImGui::EndTooltip();
}

namespace {

/// On one line, cut off at `right`. Gives whether it fitted.
bool paint_text(ImVec2 corner, float right, ImGuiCol color, std::string_view content) {
  if (content.empty()) return true;
  request_characters(content);
  const char *begin = content.data(), *end = begin + content.size();
  const ImVec4 clip{corner.x, corner.y, right, corner.y + ImGui::GetTextLineHeightWithSpacing()};
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, ImGui::GetColorU32(color), begin, end, 0, &clip);
  return corner.x + ImGui::CalcTextSize(begin, end).x <= right;
}

}  // namespace

bool row(int id, std::string_view name, bool is_selected, std::string_view detail) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float right = corner.x + ImGui::GetContentRegionAvail().x;
  ImGui::PushID(id);
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_HeaderActive));
  const bool is_clicked = ImGui::Selectable("##row", is_selected);
  ImGui::PopStyleColor();
  ImGui::PopID();
  const float split = right - ImGui::CalcTextSize(std::string(detail).c_str()).x;
  paint_text({split, corner.y}, right, is_selected ? ImGuiCol_Text : ImGuiCol_TextDisabled, detail);
  if (!paint_text(corner, split - em(0.4F), ImGuiCol_Text, name)) tooltip(name);
  return is_clicked;
}

void rows(int count, FunctionRef<void(int)> show) {
  ImGuiListClipper clipper;
  clipper.Begin(count, ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) show(index);
  }
}

int pick(const char* label, std::string_view current, int count, FunctionRef<std::string(int)> name_of) {
  const ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
  const float right = corner.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
  int picked = -1;
  if (ImGui::BeginCombo(label, nullptr, ImGuiComboFlags_HeightLarge)) {
    rows(count, [&](int index) {
      const std::string name = name_of(index);
      if (row(index, name, name == current)) picked = index;
    });
    if (ImGui::IsKeyPressed(static_cast<int>(Key::escape))) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
  }
  paint_text({corner.x + padding.x, corner.y + padding.y}, right, ImGuiCol_Text, current);
  return picked;
}

bool text_field(const char* label, const char* hint, std::string& content) {
  // The field's own Enter flag would hold back what is typed until then.
  ImGui::InputTextWithHint(label, hint, &content);
  request_characters(content);
  const bool is_enter = ImGui::IsKeyPressed(static_cast<int>(Key::enter), false) ||
                        ImGui::IsKeyPressed(static_cast<int>(Key::keypad_enter), false);
  return is_enter && ImGui::IsItemDeactivated();
}

bool slider(const char* label, float& value, float low, float high, const char* format) {
  float edited = value;
  const bool is_changed =
      ImGui::SliderFloat(label, &edited, low, high, format, ImGuiSliderFlags_AlwaysClamp) && is_finite(edited);
  if (is_changed) value = clamp(edited, low, high);
  return is_changed;
}

void pane(const char* name, PixelRect place, FunctionRef<void()> content) {
  ImGui::SetNextWindowPos(ImVec2(place.left, place.top));
  ImGui::SetNextWindowSize(ImVec2(place.size.width, place.size.height));
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                     ImGuiWindowFlags_NoFocusOnAppearing;
  if (ImGui::Begin(name, nullptr, fixed)) content();
  ImGui::End();
}

}  // namespace sinew::widgets

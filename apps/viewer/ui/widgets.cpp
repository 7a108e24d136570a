#include "viewer/ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <cmath>

#include "viewer/ui/ui.hpp"

namespace sinew::widgets {

float round_step(float least) {
  const float power = std::pow(10.F, std::floor(std::log10(least)));
  for (const float factor : {1.F, 2.F, 5.F}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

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

bool paint_text(ImVec2 corner, float right, ImGuiCol color, std::string_view content) {
  if (content.empty()) return true;
  request_characters(content);
  const char *begin = content.data(), *end = begin + content.size();
  const ImVec4 clip{corner.x, corner.y, right, corner.y + ImGui::GetTextLineHeightWithSpacing()};
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, ImGui::GetColorU32(color), begin, end, 0, &clip);
  return corner.x + ImGui::CalcTextSize(begin, end).x <= right;
}

void paint_fold(ImVec2 corner, bool is_open) {
  const auto at = [&](float along, float across) {
    const ImVec2 middle{corner.x + em(0.35F), corner.y + em(0.55F)};
    return is_open ? ImVec2{middle.x - em(across), middle.y + em(along)}
                   : ImVec2{middle.x + em(along), middle.y + em(across)};
  };
  ImGui::GetWindowDrawList()->AddTriangleFilled(at(0.2F, 0), at(-0.2F, 0.26F), at(-0.2F, -0.26F),
                                                ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

bool button(const char* label, std::string_view help, bool is_enabled, float width) {
  ImGui::BeginDisabled(!is_enabled);
  const bool is_clicked = ImGui::Button(label, {width, 0});
  ImGui::EndDisabled();
  if (!help.empty()) tooltip(help);
  return is_clicked;
}

bool toggle(const char* label, bool is_on, std::string_view help) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
  const bool is_clicked = button(label, help);
  ImGui::PopStyleColor(2);
  return is_clicked;
}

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

void scroll_to_row(std::ptrdiff_t index, float pitch, int fixed_rows) {
  if (pitch == 0) pitch = ImGui::GetTextLineHeightWithSpacing();
  const float place = index - fixed_rows, first = ImGui::GetScrollY() / pitch;
  const float in_sight = ImGui::GetWindowHeight() / pitch - fixed_rows;
  if (place < first || place + 1 > first + in_sight) ImGui::SetScrollY(pitch * std::round(place + 0.5F - in_sight / 2));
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
    if (is_pressed(Key::escape)) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
  }
  paint_text({corner.x + padding.x, corner.y + padding.y}, right, ImGuiCol_Text, current);
  return picked;
}

bool text_field(const char* label, const char* hint, std::string& content) {
  // The field's own Enter flag would hold back what is typed until then.
  ImGui::InputTextWithHint(label, hint, &content, ImGuiInputTextFlags_AutoSelectAll);
  request_characters(content);
  return is_enter_pressed() && ImGui::IsItemDeactivated();
}

bool search_field(std::string& content) {
  if (ImGui::GetIO().KeyCtrl && is_pressed(Key::f)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  return text_field("##search", "Search (Ctrl+F)", content);
}

// It is drawn as a bar that fills, since a knob would lie across its text.
bool slider(const char* label, float& value, float low, float high, const char* format) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const auto fill = [&](float share, ImU32 color) {
    const ImVec2 end{corner.x + share * ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, color, ImGui::GetStyle().FrameRounding);
  };
  fill(1, ImGui::GetColorU32(ImGuiCol_FrameBg));
  if (value > low) fill(min((value - low) / (high - low), 1), ImGui::GetColorU32(ImGuiCol_SliderGrab, 0.6F));

  for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
    ImGui::PushStyleColor(part, IM_COL32_BLACK_TRANS);
  for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
    ImGui::PushStyleColor(part, IM_COL32(255, 255, 255, 24));
  float edited = value;
  const bool is_changed =
      ImGui::SliderFloat(label, &edited, low, high, format, ImGuiSliderFlags_AlwaysClamp) && is_finite(edited);
  ImGui::PopStyleColor(5);
  if (is_changed) value = clamp(edited, low, high);
  return is_changed;
}

bool numbers(const char* label, std::span<float> values, float speed, const char* format, float low, float high) {
  std::vector<float> edited(values.begin(), values.end());
  if (!ImGui::DragScalarN(label, ImGuiDataType_Float, edited.data(), static_cast<int>(edited.size()), speed, &low,
                          &high, format, ImGuiSliderFlags_AlwaysClamp)) {
    return false;
  }
  if (!std::ranges::all_of(edited, [](float value) { return is_finite(value); })) return false;
  std::ranges::copy(edited, values.begin());
  return true;
}

void section(const char* title, FunctionRef<void()> content) {
  if (!ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen)) return;
  ImGui::PushID(title);
  content();
  ImGui::PopID();
}

void pane(const char* name, PixelRect place, FunctionRef<void()> content) {
  ImGui::SetNextWindowPos(ImVec2(place.left, place.top));
  ImGui::SetNextWindowSize(ImVec2(place.size.width, place.size.height));
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                     ImGuiWindowFlags_NoFocusOnAppearing;
  if (ImGui::Begin(name, nullptr, fixed)) content();
  ImGui::End();
}

void dialog(const char* title, ImVec2 size, FunctionRef<void()> content) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({min(size.x, screen.x), min(size.y, screen.y)});
  if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return;
  content();
  ImGui::EndPopup();
}

}  // namespace sinew::widgets

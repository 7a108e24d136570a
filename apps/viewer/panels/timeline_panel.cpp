#include <fmt/core.h>

#include "viewer/panels/panels.hpp"
#include "viewer/ui/ui.hpp"

namespace sinew {
namespace {

using widgets::em;

/// Where a clip lies on the screen.
struct Ruler {
  ImVec2 corner, size;
  float duration;

  float x_of(float time) const { return corner.x + (duration > 0 ? size.x * time / duration : 0); }
  float time_at(float x) const { return duration * clamp((x - corner.x) / size.x, 0, 1); }
  float bottom() const { return corner.y + size.y; }
};

void draw_scale(ImDrawList& list, const Ruler& ruler) {
  const ImU32 color = ImGui::GetColorU32(ImGuiCol_TextDisabled);
  const float step = widgets::round_step(max(ruler.duration * em(4) / ruler.size.x, 1e-3F));
  for (int mark = 0; mark * step <= ruler.duration; ++mark) {
    const float x = ruler.x_of(mark * step);
    list.AddLine({x, ruler.corner.y}, {x, ruler.corner.y + em(1.1F)}, color);
    if (x + em(2.5F) < ruler.corner.x + ruler.size.x)
      list.AddText({x + em(0.25F), ruler.corner.y}, color, fmt::format("{:.4g}", mark * step).c_str());
  }
}

void draw_events(ImDrawList& list, const Ruler& ruler, const Clip& clip) {
  float free_from = 0;
  for (const ClipEvent& event : clip.events()) {
    const ImVec2 from{ruler.x_of(event.time), ruler.bottom() - em(1.1F)};
    const ImVec2 to{max(ruler.x_of(event.time + event.duration), from.x + em(0.25F)), ruler.bottom()};
    list.AddRectFilled(from, to, IM_COL32(70, 160, 100, 200));
    if (ImGui::IsMouseHoveringRect({from.x - 3, from.y}, {to.x + 3, to.y})) widgets::tooltip(event.name);
    if (from.x < free_from) continue;
    request_characters(event.name);
    list.AddText({from.x + em(0.4F), from.y}, ImGui::GetColorU32(ImGuiCol_Text), event.name.c_str());
    free_from = from.x + em(0.6F) + ImGui::CalcTextSize(event.name.c_str()).x;
  }
}

void show_ruler(Playback& playback, const Clip& clip) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const Ruler ruler{ImGui::GetCursorScreenPos(), {max(room.x, 1.F), max(room.y, 1.F)}, clip.duration()};
  ImGui::InvisibleButton("ruler", ruler.size);
  if (ImGui::IsItemActive()) {
    playback.set_paused(true);
    const float time = ruler.time_at(ImGui::GetMousePos().x);
    if (time != playback.time()) playback.seek(time);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x = ruler.x_of(playback.time());
  list.AddRectFilled(ruler.corner, ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg));
  list.AddRectFilled(ruler.corner, {x, ruler.bottom()}, ImGui::GetColorU32(ImGuiCol_SliderGrab, 0.3F));
  draw_scale(list, ruler);
  draw_events(list, ruler, clip);
  list.AddLine({x, ruler.corner.y}, {x, ruler.bottom()}, ImGui::GetColorU32(ImGuiCol_CheckMark), em(0.15F));
}

void show_transport(ModelViewer& viewer) {
  Playback& playback = viewer.playback();
  const auto button = [](const char* label, const char* help) {
    const bool is_pressed = widgets::button(label, help, true, em(4.2F));
    ImGui::SameLine();
    return is_pressed;
  };
  if (button(playback.is_paused() ? "Play###play" : "Pause###play", "Space"))
    playback.set_paused(!playback.is_paused());
  if (button("Step", "One tick of 1/60 s (the full stop key)")) playback.single_step();
  if (button("Restart", "R")) playback.seek(0);
  if (button("Frame", "Fit the model in the view (F)")) viewer.frame_model();
  if (bool loops = playback.loops(); ImGui::Checkbox("Loop", &loops)) playback.set_loops(loops);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(8));
  widgets::slider("##speed", playback.speed, 0.05F, 2, "Speed %.2f");
}

}  // namespace

void timeline_panel(ViewerState& state) {
  show_transport(state.viewer());
  Playback& playback = state.viewer().playback();
  const Clip* clip = playback.clip();
  if (clip == nullptr) return;
  ImGui::SameLine();
  widgets::text(fmt::format(" {:.3f} / {:.3f} s   {}", playback.time(), clip->duration(), clip->name()));
  show_ruler(playback, *clip);
}

}  // namespace sinew

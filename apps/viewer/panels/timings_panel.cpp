#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "viewer/panels/panels.hpp"

namespace sinew {
namespace {

using widgets::em;

struct GraphedStage {
  const char* name;
  ImU32 color;
};

constexpr GraphedStage graphed_stages[] = {
    {"Controllers", IM_COL32(86, 180, 233, 255)}, {"Ragdoll", IM_COL32(204, 121, 167, 255)},
    {"Broad", IM_COL32(240, 228, 66, 255)},       {"Narrow", IM_COL32(230, 159, 0, 255)},
    {"Solve", IM_COL32(213, 94, 0, 255)},         {"Other", IM_COL32(160, 160, 160, 255)},
    {"Matrices", IM_COL32(0, 158, 115, 255)},     {"Nodes", IM_COL32(0, 114, 178, 255)}};

using StageSeconds = std::array<float, std::size(graphed_stages)>;

StageSeconds stage_seconds(const FrameTimes& times) {
  const StepTimes& physics = times.physics;
  return {times.controllers,    times.ragdolls, physics.broad_phase,
          physics.narrow_phase, physics.solve,  physics.forces + physics.continuous + physics.events + physics.islands,
          times.skin_matrices,  times.nodes};
}

/// A stacked bar for each frame, the newest at the right. A bar of `ceiling` seconds fills the height.
void draw_bars(const std::deque<FrameTimes>& history, float ceiling) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, em(4)});
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg));
  const float width = (high.x - low.x) / Playback::history_length;
  float x = high.x - width * history.size();
  for (const FrameTimes& times : history) {
    const StageSeconds seconds = stage_seconds(times);
    float y = high.y;
    for (std::size_t stage = 0; stage < seconds.size(); ++stage) {
      const float top = max(y - seconds[stage] / ceiling * (high.y - low.y), low.y);
      list.AddRectFilled({x, top}, {x + width, std::exchange(y, top)}, graphed_stages[stage].color);
    }
    x += width;
  }
  list.AddText({low.x + em(0.2F), low.y}, ImGui::GetColorU32(ImGuiCol_Text),
               fmt::format("{:.3f} ms", 1000 * ceiling).c_str());
}

void show_legend(const StageSeconds& means) {
  const float left = ImGui::GetCursorPosX(), gap = em(0.5F), width = (ImGui::GetContentRegionAvail().x - gap) / 2;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), em(0.1F)});
  for (std::size_t stage = 0; stage < means.size(); ++stage) {
    const float start = left + (stage % 2 == 1 ? width + gap : 0);
    if (stage % 2 == 1) ImGui::SameLine(start);
    ImGui::Dummy({em(0.4F), em(1)});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              graphed_stages[stage].color);
    ImGui::SameLine();
    widgets::text(graphed_stages[stage].name);
    const std::string figure = fmt::format("{:.3f}", 1000 * means[stage]);
    ImGui::SameLine(start + width - ImGui::CalcTextSize(figure.c_str()).x);
    widgets::text(figure);
  }
  ImGui::PopStyleVar();
}

}  // namespace

void timings_panel(ViewerState& state) {
  const std::deque<FrameTimes>& history = state.viewer().playback().history();
  if (history.empty()) return widgets::note("Nothing has been played yet.");
  StageSeconds means{};
  std::vector<float> totals;
  for (const FrameTimes& times : history) {
    const StageSeconds seconds = stage_seconds(times);
    for (std::size_t stage = 0; stage < means.size(); ++stage) means[stage] += seconds[stage] / history.size();
    totals.push_back(std::accumulate(seconds.begin(), seconds.end(), 0.F));
  }
  // Scaled by the median, so that one stall does not flatten the rest.
  std::sort(totals.begin(), totals.end());
  draw_bars(history, max(2.5F * totals[totals.size() / 2], 1e-6F));
  show_legend(means);
}

}  // namespace sinew

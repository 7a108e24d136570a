#include "viewer/editor/panels/sheet_rows.hpp"

#include <fmt/core.h>

#include <cmath>

#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {
namespace {

using widgets::em;

constexpr ImU32 plain_key_color = IM_COL32(200, 206, 216, 255), selected_key_color = IM_COL32(255, 170, 60, 255);
constexpr ImU32 event_color = IM_COL32(70, 160, 100, 255), motion_color = IM_COL32(120, 100, 190, 255);

/// Calls `mark` for the frames in sight that get a number.
void for_round_frames(const FrameScale& scale, FunctionRef<void(float)> mark) {
  const float step = widgets::round_step(max((scale.last - scale.first) * em(3) / (scale.right - scale.left), 1));
  for (int index = static_cast<int>(max(scale.first / step, 0)); index * step <= scale.last; ++index)
    mark(index * step);
}

/// A diamond for a linear key, a square for a step, and a disc for a curve.
void draw_key(ImVec2 at, Ease ease, bool is_selected, float size) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 color = is_selected ? selected_key_color : plain_key_color;
  if (ease == Ease::step) {
    list.AddRectFilled({at.x - 0.75F * size, at.y - 0.75F * size}, {at.x + 0.75F * size, at.y + 0.75F * size}, color);
  } else {
    list.AddCircleFilled(at, ease == Ease::linear ? size : 0.85F * size, color, ease == Ease::linear ? 4 : 12);
  }
}

// Keys that would overlap are drawn once, so the cost of drawing does not grow with the clip.
void draw_keys(const ClipEditor& editor, const SheetRow& row, const FrameScale& scale, float middle) {
  struct Mark {
    const AnimKey* key = nullptr;
    bool is_selected = false;
  };
  const float pitch = em(0.2F);
  std::vector<Mark> marks(static_cast<std::size_t>((scale.right - scale.left) / pitch) + 2);
  for (const TrackId id : row.tracks) {
    const auto selected = editor.selection.keys.find(id);
    for (const AnimKey& key : editor.draft().keys(id)) {
      if (key.frame < scale.first || key.frame > scale.last) continue;
      Mark& mark = marks[static_cast<std::size_t>((scale.x_of(key.frame) - scale.left) / pitch)];
      if (!mark.is_selected)
        mark = {&key, selected != editor.selection.keys.end() && selected->second.contains(key.frame)};
    }
  }
  const bool is_crowded = std::ranges::count(marks, nullptr, &Mark::key) < std::ssize(marks) * 2 / 3;
  for (const Mark& mark : marks) {
    if (mark.key != nullptr)
      draw_key({scale.x_of(mark.key->frame), middle}, mark.key->ease, mark.is_selected, em(is_crowded ? 0.2F : 0.38F));
  }
}

void draw_bar(ImVec2 low, ImVec2 high, ImU32 color, bool is_selected) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, color, em(0.2F));
  if (is_selected) list.AddRect(low, high, selected_key_color, em(0.2F), 0, em(0.13F));
}

void draw_motion(const ClipEditor& editor, int index, const FrameScale& scale, float top, float bottom) {
  const AnimMotion& motion = editor.draft().motions[index];
  const float left = scale.x_of(motion.from);
  ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {scale.x_of(last_frame(motion)), bottom},
                                            (motion_color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 90), em(0.2F));
  draw_bar({left, top}, {scale.x_of(motion.to), bottom}, motion_color, index == editor.selection.motion);
}

void draw_sheet_events(const ClipEditor& editor, const FrameScale& scale, float top, float bottom) {
  const std::vector<AnimEvent>& events = editor.draft().events;
  for (int index = 0; const AnimEvent& event : events) {
    draw_bar({scale.x_of(event.frame) - em(0.25F), top}, {scale.x_of(event.frame + event.frames) + em(0.25F), bottom},
             event_color, index++ == editor.selection.event);
  }
  // A name stops short of the next event.
  std::multimap<float, const std::string*> names;
  for (const AnimEvent& event : events) names.emplace(scale.x_of(event.frame), &event.name);
  for (auto name = names.begin(); name != names.end(); ++name) {
    const float end = std::next(name) == names.end() ? scale.right : std::next(name)->first - em(0.4F);
    const float start = name->first + em(0.5F);
    if (start < min(end, scale.right) && start >= scale.left)
      widgets::paint_text({start, top}, end, ImGuiCol_Text, *name->second);
  }
}

}  // namespace

std::vector<SheetRow> list_sheet_rows(const ClipEditor& editor, const std::set<int>& unfolded) {
  using Kind = SheetRow::Kind;
  constexpr const char* track_labels[] = {"Turn", "Place", "Scale"};
  const ClipDraft& draft = editor.draft();
  std::vector<SheetRow> rows{{Kind::events, "Events"}, {Kind::all_keys, "All keys"}};
  std::map<int, std::vector<int>> motions_of_joints;
  if (editor.joint() >= 0) motions_of_joints[editor.joint()];
  for (const auto& [id, track] : draft.tracks) {
    rows[1].tracks.push_back(id);
    if (!id.is_morph()) motions_of_joints[id.target];
  }
  for (int index = 0; const AnimMotion& motion : draft.motions)
    motions_of_joints[draft.track_of(motion).target].push_back(index++);

  for (const auto& [joint, motions] : motions_of_joints) {
    const std::size_t place = rows.size();
    rows.push_back({Kind::joint, draft.skeleton->joint_names()[joint], {}, joint});
    for (const ChannelProperty property : joint_properties) {
      const TrackId id{joint, property};
      if (!draft.tracks.contains(id)) continue;
      rows[place].tracks.push_back(id);
      if (unfolded.contains(joint))
        rows.push_back({Kind::track, track_labels[static_cast<int>(property)], {id}, joint});
    }
    for (const int motion : motions)
      rows.push_back({Kind::motion, summary_of(draft.motions[motion]), {}, joint, motion});
  }
  for (const auto& [id, track] : draft.tracks) {
    if (id.is_morph()) rows.push_back({Kind::track, track->target, {id}});
  }
  return rows;
}

void draw_frame_numbers(const FrameScale& scale, float current_frame, float top, float bottom) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 color = ImGui::GetColorU32(ImGuiCol_TextDisabled);
  const std::string current = fmt::format("{:.0f}", current_frame);
  const float middle = scale.x_of(current_frame), half = ImGui::CalcTextSize(current.c_str()).x / 2 + em(0.35F);
  for_round_frames(scale, [&](float frame) {
    const float x = std::round(scale.x_of(frame));
    list.AddLine({x, lerp(top, bottom, 0.5F)}, {x, bottom}, color);
    const std::string number = fmt::format("{:.0f}", frame);
    const float left = x + em(0.25F), right = left + ImGui::CalcTextSize(number.c_str()).x;
    if (right < scale.right && (right < middle - half || left > middle + half))
      list.AddText({left, top + em(0.1F)}, color, number.c_str());
  });
  list.AddRectFilled({middle - half, top}, {middle + half, top + em(1.25F)}, ImGui::GetColorU32(ImGuiCol_ButtonActive),
                     em(0.2F));
  list.AddText({middle - half + em(0.35F), top + em(0.1F)}, IM_COL32_WHITE, current.c_str());
}

void draw_sheet_ground(const FrameScale& scale, float length, float top, float bottom) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({scale.left, top}, {scale.right, bottom}, ImGui::GetColorU32(ImGuiCol_FrameBg));
  list.AddRectFilled({scale.x_of(0), top}, {scale.x_of(length), bottom}, IM_COL32(40, 45, 54, 255));
  for_round_frames(scale, [&](float frame) {
    const float x = std::round(scale.x_of(frame));
    list.AddLine({x, top}, {x, bottom}, IM_COL32(255, 255, 255, 16));
  });
}

void draw_sheet_row(const ClipEditor& editor, const SheetRow& row, const FrameScale& scale, float top, float bottom) {
  const float margin = em(0.12F);
  if (row.kind == SheetRow::Kind::events) draw_sheet_events(editor, scale, top + margin, bottom - margin);
  if (row.kind == SheetRow::Kind::motion) draw_motion(editor, row.motion, scale, top + margin, bottom - margin);
  draw_keys(editor, row, scale, lerp(top, bottom, 0.5F));
}

}  // namespace sinew

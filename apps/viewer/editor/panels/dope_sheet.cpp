#include "viewer/editor/panels/dope_sheet.hpp"

#include <cmath>

#include "viewer/editor/panels/editor_panels.hpp"

namespace sinew {
namespace {

using widgets::em;

constexpr ImGuiButtonFlags any_mouse_button =
    ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle;

/// The events and all keys, which do not scroll away.
constexpr int fixed_rows = 2;

float sheet_row_height() { return std::round(em(1.3F)); }

void draw_playhead(float x, float top, float bottom) {
  ImGui::GetWindowDrawList()->AddLine({x, top}, {x, bottom}, IM_COL32(90, 160, 255, 255), em(0.13F));
}

/// What a double click on an empty place does.
void add_to_row(ClipEditor& editor, const SheetRow& row) {
  if (row.kind == SheetRow::Kind::events) return editor.add_event();
  if (row.kind == SheetRow::Kind::joint) return editor.set_key();
  editor.key_tracks(row.tracks);
}

}  // namespace

// While something is dragged the scale stays, or a clip that grew would run away from the mouse.
void DopeSheet::fit_scale(const ClipEditor& editor) {
  scale_.left = ImGui::GetCursorScreenPos().x + em(12);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  scale_.right = max(right - ImGui::GetStyle().ScrollbarSize, scale_.left + 1);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsWindowAppearing()) return;
  if (shows_whole_clip_) {
    const float frames = max(max(editor.draft().length(), editor.frame()), 10);
    scale_.first = -0.012F * frames;
    scale_.last = 1.06F * frames;
  } else if (editor.frame() != seen_frame_ && (editor.frame() < scale_.first || editor.frame() > scale_.last)) {
    const float shown = scale_.last - scale_.first;
    scale_.first = editor.frame() - 0.1F * shown;
    scale_.last = scale_.first + shown;
  }
  seen_frame_ = editor.frame();
}

/// For the last item.
void DopeSheet::zoom_and_pan(bool zooms, float frame_limit) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool is_dragged = ImGui::IsItemActive() && !io.MouseDown[ImGuiMouseButton_Left];
  const float pan = is_dragged ? io.MouseDelta.x : 0, wheel = zooms && ImGui::IsItemHovered() ? io.MouseWheel : 0;
  if (pan == 0 && wheel == 0) return;
  const float shown = clamp((scale_.last - scale_.first) * std::pow(0.8F, wheel), 4, max(frame_limit, 4));
  const float fraction = (io.MousePos.x - scale_.left) / (scale_.right - scale_.left);
  scale_.first = clamp(scale_.frame_at(io.MousePos.x - pan) - fraction * shown, -0.1F * shown, frame_limit);
  scale_.last = scale_.first + shown;
  shows_whole_clip_ = false;
}

void DopeSheet::show_ruler(ClipEditor& editor) {
  if (widgets::toggle("Fit", shows_whole_clip_, "Show the whole clip. The wheel zooms over the ruler, or with Ctrl"))
    shows_whole_clip_ = true;
  const float top = ImGui::GetItemRectMin().y, bottom = ImGui::GetItemRectMax().y + ImGui::GetStyle().ItemSpacing.y;
  ImGui::SetCursorScreenPos({scale_.left, top});
  ImGui::InvisibleButton("ruler", {scale_.right - scale_.left, ImGui::GetFrameHeight()}, any_mouse_button);
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left))
    editor.seek(std::round(scale_.frame_at(ImGui::GetMousePos().x)));
  zoom_and_pan(true, editor.draft().frame_limit());

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::PushClipRect({scale_.left, top}, {scale_.right, bottom}, true);
  list.AddRectFilled({scale_.left, top}, {scale_.right, bottom}, ImGui::GetColorU32(ImGuiCol_FrameBg));
  draw_playhead(scale_.x_of(editor.frame()), top, bottom);
  draw_frame_numbers(scale_, editor.frame(), top, bottom);
  ImGui::PopClipRect();
}

void DopeSheet::show_label(ClipEditor& editor, const SheetRow& row, ImVec2 corner) {
  const bool is_joint = row.kind == SheetRow::Kind::joint, is_part = !is_joint && row.joint >= 0;
  const ImVec2 end{scale_.left, corner.y + sheet_row_height()}, text{corner.x, corner.y + em(0.12F)};
  if (is_joint && row.joint == editor.joint())
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {scale_.right, end.y},
                                              ImGui::GetColorU32(ImGuiCol_HeaderActive, 0.4F));
  if (is_joint && !row.tracks.empty()) widgets::paint_fold({text.x + em(0.2F), text.y}, unfolded_.contains(row.joint));
  widgets::paint_text({text.x + em(is_part ? 2 : 1.2F), text.y}, end.x - em(0.3F),
                      is_joint ? ImGuiCol_Text : ImGuiCol_TextDisabled, row.label);

  if (!ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(corner, end) || !ImGui::IsMouseClicked(0)) return;
  if (is_joint && ImGui::GetMousePos().x < corner.x + em(1.2F)) {
    if (unfolded_.erase(row.joint) == 0) unfolded_.insert(row.joint);
    return;
  }
  if (row.joint >= 0) editor.choose_joint(followed_ = row.joint);
  editor.selection = {.motion = row.motion};
  for (const TrackId id : row.tracks)
    select_keys(editor.selection.keys, editor.draft(), id, 0, editor.draft().length());
}

/// For the last item, whose first row begins at `top`.
void DopeSheet::use_mouse(ClipEditor& editor, const std::vector<SheetRow>& rows, float top) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 place{scale_.frame_at(io.MousePos.x), (io.MousePos.y - top) / sheet_row_height()};
  if (ImGui::IsItemActivated() && io.MouseDown[ImGuiMouseButton_Left]) {
    drag_.emplace(editor, rows, place, scale_.frame_at(io.MousePos.x + em(0.45F)) - place.x, io.KeyShift || io.KeyCtrl);
    pressed_row_ = place.y < std::ssize(rows) ? std::optional(rows[static_cast<std::size_t>(place.y)]) : std::nullopt;
    is_double_click_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  }
  if (!drag_) return;
  const bool has_moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > square(em(0.2F));
  if (widgets::is_pressed(Key::escape)) return std::exchange(drag_, std::nullopt)->cancel(editor);
  if (ImGui::IsItemActive()) {
    if (has_moved) drag_->move_to(editor, rows, place);
    return;
  }
  // The joint is chosen only now, since that can add or remove a row.
  const SheetDrag drag = *std::exchange(drag_, std::nullopt);
  if (!pressed_row_ || (drag.is_box() && has_moved)) return;
  if (pressed_row_->joint >= 0) editor.choose_joint(followed_ = pressed_row_->joint);
  if (!is_double_click_ || has_moved) return;
  editor.seek(drag.is_box() ? std::round(place.x) : drag.held_frame());
  if (drag.is_box()) add_to_row(editor, *pressed_row_);
}

/// The rows that lie between `top` and `bottom` when the first of all begins at `origin`.
void DopeSheet::show_band(ClipEditor& editor, std::span<const SheetRow> rows, float origin, float top, float bottom) {
  const float left = ImGui::GetWindowPos().x, pitch = sheet_row_height();
  const auto for_rows_in_sight = [&](FunctionRef<void(const SheetRow&, float)> show_row) {
    for (int index = 0; index < std::ssize(rows); ++index) {
      if (const float y = origin + index * pitch; y + pitch > top && y < bottom) show_row(rows[index], y);
    }
  };
  ImGui::PushClipRect({left, top}, {scale_.right, bottom}, true);
  for_rows_in_sight([&](const SheetRow& row, float y) { show_label(editor, row, {left, y}); });
  ImGui::PushClipRect({scale_.left, top}, {scale_.right, bottom}, true);
  draw_playhead(scale_.x_of(editor.frame()), top, bottom);
  for_rows_in_sight([&](const SheetRow& row, float y) { draw_sheet_row(editor, row, scale_, y, y + pitch); });
  ImGui::PopClipRect();
  ImGui::PopClipRect();
}

void DopeSheet::show_rows(ViewerState& state) {
  ClipEditor& editor = *state.editor();
  const float pitch = sheet_row_height(), origin = ImGui::GetCursorScreenPos().y;
  const float top = ImGui::GetWindowPos().y, bottom = top + ImGui::GetWindowHeight(), split = top + fixed_rows * pitch;
  std::vector<SheetRow> rows = list_sheet_rows(editor, unfolded_);
  if (std::exchange(followed_, editor.joint()) != editor.joint() && editor.joint() >= 0)
    widgets::scroll_to_row(std::ranges::find(rows, editor.joint(), &SheetRow::joint) - rows.begin(), pitch, fixed_rows);
  if (ImGui::IsWindowAppearing()) followed_ = -1;

  const float height = pitch * rows.size() + std::fmod(bottom - top, pitch);  // So that it scrolls to a whole row.
  ImGui::SetCursorScreenPos({scale_.left, origin});
  ImGui::InvisibleButton("keys", {scale_.right - scale_.left, max(height, max(bottom - top, 1))}, any_mouse_button);
  zoom_and_pan(ImGui::GetIO().KeyCtrl, editor.draft().frame_limit());
  const float pressed_origin = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left].y < split ? top : origin;
  state.attempt([&] { use_mouse(editor, rows, pressed_origin); });
  rows = list_sheet_rows(editor, unfolded_);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::PushClipRect({scale_.left, top}, {scale_.right, bottom}, true);
  draw_sheet_ground(scale_, editor.draft().length(), top, bottom);
  if (drag_ && drag_->is_box()) {
    list.AddRectFilled({scale_.x_of(drag_->start().x), pressed_origin + drag_->start().y * pitch}, ImGui::GetMousePos(),
                       ImGui::GetColorU32(ImGuiCol_CheckMark, 0.2F));
  }
  ImGui::PopClipRect();
  show_band(editor, rows, top, top, split);
  show_band(editor, rows, origin, split, bottom);
  list.AddLine({ImGui::GetWindowPos().x, split}, {scale_.right, split}, ImGui::GetColorU32(ImGuiCol_Separator));
}

void DopeSheet::show(ViewerState& state) {
  fit_scale(*state.editor());
  show_ruler(*state.editor());
  const ImGuiWindowFlags flags = ImGuiWindowFlags_AlwaysVerticalScrollbar |
                                 (ImGui::GetIO().KeyCtrl ? ImGuiWindowFlags_NoScrollWithMouse : ImGuiWindowFlags_None);
  if (ImGui::BeginChild("rows", {}, false, flags)) show_rows(state);
  ImGui::EndChild();
}

}  // namespace sinew

#include "screen/texts.hpp"

#include <sstream>

#include "viewer/ui/ui.hpp"

namespace sinew {
namespace {

struct TextRow {
  std::string left, right;
};

std::vector<TextRow> split_into_rows(const std::string& text) {
  std::vector<TextRow> rows;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t tab = line.find('\t');
    rows.push_back({line.substr(0, tab), tab == std::string::npos ? "" : line.substr(tab + 1)});
  }
  return rows;
}

/// The top left corner of a plate, in pixels. None if it stands on a point that is out of sight.
std::optional<Vec2> place_plate(const LuaText& text, Vec2 plate, const OrbitCamera& camera, PixelSize size) {
  const Vec2 screen{static_cast<float>(size.width), static_cast<float>(size.height)};
  const Vec2 margin = Vec2{0.75F, 0.75F} * ImGui::GetFontSize();
  const Vec2 room = screen - plate - margin * 2;
  if (!text.position) return margin + Vec2{room.x * text.anchor.x, room.y * text.anchor.y};
  const Vec4 clip = camera.view_projection(size.aspect()) * to_vec4(*text.position, 1);
  if (!is_finite(clip) || abs(clip.x) >= clip.w || abs(clip.y) >= clip.w) return std::nullopt;
  return Vec2{(screen.x * (1 + clip.x / clip.w) - plate.x) / 2, screen.y * (1 - clip.y / clip.w) / 2 - plate.y};
}

}  // namespace

void draw_text(const LuaText& text, const OrbitCamera& camera, PixelSize size) {
  request_characters(text.text);
  const std::vector<TextRow> rows = split_into_rows(text.text);
  const float em = ImGui::GetFontSize(), line_height = floor(1.2F * em), padding = floor(em / 2);
  const auto width_of = [](const std::string& words) { return ImGui::CalcTextSize(words.c_str()).x; };
  float column = 0, width = 0;
  for (const TextRow& row : rows) column = row.right.empty() ? column : max(column, width_of(row.left) + em);
  for (const TextRow& row : rows) {
    width = max(width, row.right.empty() ? width_of(row.left) : column + width_of(row.right));
  }

  const Vec2 plate{width + 2 * padding, line_height * rows.size() + padding};
  const std::optional<Vec2> corner = place_plate(text, plate, camera, size);
  if (!corner || rows.empty()) return;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({corner->x, corner->y}, {corner->x + plate.x, corner->y + plate.y}, IM_COL32(18, 22, 32, 190),
                     em / 3);
  const ImU32 color = IM_COL32(text.color >> 16, text.color >> 8 & 0xffU, text.color & 0xffU, 255);
  ImVec2 pen{corner->x + padding, corner->y + (padding + line_height - em) / 2};
  for (const TextRow& row : rows) {
    list.AddText(pen, color, row.left.c_str());
    list.AddText({pen.x + column, pen.y}, IM_COL32_WHITE, row.right.c_str());
    pen.y += line_height;
  }
}

}  // namespace sinew

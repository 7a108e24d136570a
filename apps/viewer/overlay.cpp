#include "viewer/overlay.hpp"

#include <imgui_internal.h>

#include "sinew/physics/world.hpp"
#include "viewer/ui/ui.hpp"

namespace sinew {
namespace {

Pixel debug_color(DebugItem item) {
  switch (item) {
    case DebugItem::kinematic_shape:
      return {0, 200, 235};
    case DebugItem::dynamic_shape:
      return {40, 225, 70};
    case DebugItem::sleeping_shape:
      return {70, 90, 120};
    case DebugItem::bounds:
      return {150, 70, 220};
    case DebugItem::contact:
      return {255, 30, 30};
    case DebugItem::joint_limit:
      return {255, 220, 0};
    default:
      return {255, 255, 255};
  }
}

class OverlayDrawer final : public DebugDraw {
 public:
  OverlayDrawer(Overlay& overlay, FunctionRef<bool(DebugItem)> is_wanted) : overlay_(overlay), wants_(is_wanted) {}

  bool wants(DebugItem item) const override { return wants_(item); }
  void line(Vec3 from, Vec3 to, DebugItem item) override {
    overlay_.lines.push_back({from, to, debug_color(item), item == DebugItem::joint_limit ? 1 : 0.67F});
  }
  void point(Vec3 position, DebugItem item) override { overlay_.dots.push_back({position, debug_color(item)}); }

 private:
  Overlay& overlay_;
  FunctionRef<bool(DebugItem)> wants_;
};

/// Cuts a segment in clip space to the near plane and the four sides. False if nothing is left.
bool cut_to_view(Vec4& from, Vec4& to) {
  constexpr Vec4 planes[] = {{0, 0, 1, 1}, {1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}};
  for (const Vec4 plane : planes) {
    const float a = dot(plane, from), b = dot(plane, to);
    if (a < 0 && b < 0) return false;
    if (a < 0 || b < 0) (a < 0 ? from : to) = lerp(from, to, a / (a - b));
  }
  return is_finite(from) && is_finite(to) && from.w > 0 && to.w > 0;
}

ImU32 packed_color(Pixel color) { return IM_COL32(color.red, color.green, color.blue, 255); }

}  // namespace

void Overlay::add_axes(const RigidTransform& frame, float length) {
  constexpr Pixel colors[] = {{235, 50, 50}, {40, 190, 60}, {50, 100, 255}};
  for (int axis = 0; axis < 3; ++axis) {
    lines.push_back({frame.position, transform_point(frame, Mat3{}.columns[axis] * length), colors[axis]});
  }
}

void Overlay::add_world(const World& world, FunctionRef<bool(DebugItem)> wants) {
  OverlayDrawer drawer(*this, wants);
  world.draw(drawer);
}

void draw_overlay(const Overlay& overlay, const OrbitCamera& camera, PixelRect view) {
  const Mat4 view_projection = camera.view_projection(view.size.aspect());
  const auto if_seen = [&](Vec3 from, Vec3 to, const auto& draw) {
    const auto on_screen = [&](Vec4 clip) {
      return ImVec2(view.left + (1 + clip.x / clip.w) / 2 * view.size.width,
                    view.top + (1 - clip.y / clip.w) / 2 * view.size.height);
    };
    Vec4 start = view_projection * to_vec4(from, 1), end = view_projection * to_vec4(to, 1);
    if (cut_to_view(start, end)) draw(on_screen(start), on_screen(end));
  };

  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float em = ImGui::GetFontSize();
  for (const Overlay::Line& line : overlay.lines) {
    if_seen(line.from, line.to,
            [&](ImVec2 from, ImVec2 to) { list.AddLine(from, to, packed_color(line.color), line.width * em / 10); });
  }
  for (const Overlay::Dot& mark : overlay.dots) {
    if_seen(mark.position, mark.position,
            [&](ImVec2 at, ImVec2) { list.AddCircleFilled(at, mark.size * em / 5, packed_color(mark.color)); });
  }
  std::vector<ImRect> taken;
  for (const Overlay::Label& label : overlay.labels) {
    request_characters(label.text);
    if_seen(label.position, label.position, [&](ImVec2 at, ImVec2) {
      const ImVec2 size = ImGui::CalcTextSize(label.text.c_str()), corner{at.x + em / 2, at.y - em / 2};
      const ImRect plate{corner.x - 2, corner.y, corner.x + size.x + 2, corner.y + size.y};
      if (std::ranges::any_of(taken, [&](const ImRect& other) { return other.Overlaps(plate); })) return;
      taken.push_back(plate);
      list.AddRectFilled(plate.Min, plate.Max, IM_COL32(0, 0, 0, 140), 2);
      list.AddText(corner, IM_COL32_WHITE, label.text.c_str());
    });
  }
}

}  // namespace sinew

#include "viewer/editor/gizmo.hpp"

#include <limits>

namespace sinew {
namespace {

constexpr int facing_handle = 3;
constexpr Pixel handle_colors[] = {{240, 60, 60}, {50, 205, 70}, {60, 120, 255}, {245, 245, 245}};
constexpr Pixel lit_handle_color{255, 220, 0};

}  // namespace

float pixels_to_line(Vec2 cursor, Vec3 from, Vec3 to, const OrbitCamera& camera, PixelSize size) {
  const std::optional<Vec2> start = camera.pixel_of(from, size), end = camera.pixel_of(to, size);
  if (!start || !end) return std::numeric_limits<float>::infinity();
  const Vec2 along = *end - *start;
  const float fraction = clamp(dot(cursor - *start, along) / max(length_squared(along), 1e-6F), 0, 1);
  return length(cursor - lerp(*start, *end, fraction));
}

Gizmo::Gizmo(Tool tool, const RigidTransform& frame, const OrbitCamera& camera, PixelSize size, float scale)
    : tool_(tool), frame_(frame), camera_(camera), size_(size), scale_(scale) {
  const RigidTransform eye = camera.placement();
  to_eye_ = normalize(eye.position - frame.position, z_axis);
  const float depth = -transform_point(inverse(eye), frame.position).z;
  unit_ = scale * 2 * depth * tan(camera.field_of_view / 2) / size.height;
}

Vec3 Gizmo::axis(int handle) const {
  return handle == facing_handle ? to_eye_ : to_mat3(frame_.rotation).columns[handle];
}

std::vector<Overlay::Line> Gizmo::strokes(int handle) const {
  std::vector<Overlay::Line> lines;
  const auto add = [&](Vec3 from, Vec3 to, float width) {
    lines.push_back({frame_.position + from * unit_, frame_.position + to * unit_, handle_colors[handle], width});
  };
  const Vec3 normal = axis(handle);
  if (tool_ == Tool::move && handle != facing_handle) {
    if (abs(dot(normal, to_eye_)) > 0.98F) return lines;  // Seen from its end, it could not be dragged.
    const Vec3 barb = normalize(cross(normal, to_eye_)) * 5;
    add(normal * 16, normal * radius, 2);
    for (const Vec3 side : {barb, -barb}) add(normal * (radius - 12) + side, normal * radius, 2);
    return lines;
  }
  constexpr int sides = 48;
  const float ring = handle != facing_handle ? radius : tool_ == Tool::turn ? outer_radius : 8;
  const Quat step = to_quat(AxisAngle{normal, 2 * pi / sides});
  Vec3 spoke = perpendicular(normal);
  for (int side = 0; side < sides; ++side) {
    const Vec3 next = rotate(step, spoke);
    if (dot(spoke + next, to_eye_) > -0.5F) add(spoke * ring, next * ring, handle == facing_handle ? 1.2F : 2);
    spoke = next;
  }
  return lines;
}

std::optional<int> Gizmo::handle_at(Vec2 cursor) const {
  float least = 9 * scale_;
  if (tool_ == Tool::move && pixels_to_line(cursor, frame_.position, frame_.position, camera_, size_) < least)
    return facing_handle;
  std::optional<int> nearest;
  for (int handle = 0; handle <= facing_handle; ++handle) {
    for (const Overlay::Line& line : strokes(handle)) {
      const float gap = pixels_to_line(cursor, line.from, line.to, camera_, size_);
      if (gap < least) std::tie(least, nearest) = std::pair(gap, handle);
    }
  }
  return nearest;
}

std::optional<Vec3> Gizmo::on_plane(Vec3 normal, Vec2 cursor) const {
  const Ray ray = camera_.ray_through(cursor, size_);
  const float fraction = dot(frame_.position - ray.origin, normal) / dot(ray.displacement, normal);
  if (!(fraction > 0 && fraction < 1)) return std::nullopt;
  return point_at(ray, fraction) - frame_.position;
}

Vec3 Gizmo::shift(int handle, Vec2 from, Vec2 to) const {
  // An arrow is dragged on the plane through it that best faces the eye.
  const Vec3 along = axis(handle), normal = handle == facing_handle ? along : to_eye_ - along * dot(along, to_eye_);
  const std::optional<Vec3> start = on_plane(normal, from), end = on_plane(normal, to);
  if (!start || !end) return {};
  return handle == facing_handle ? *end - *start : along * dot(*end - *start, along);
}

float Gizmo::angle(int handle, Vec2 from, Vec2 to) const {
  const Vec3 about = axis(handle);
  const bool is_edge_on = abs(dot(about, to_eye_)) < 0.35F;
  const Vec3 normal = is_edge_on ? to_eye_ : about;
  const std::optional<Vec3> start = on_plane(normal, from), end = on_plane(normal, to);
  if (!start || !end) return 0;
  // A ring that is seen from its edge is rolled by its near side, like a wheel.
  if (is_edge_on) return dot(*end - *start, normalize(cross(about, to_eye_))) / (radius * unit_);
  return atan2(dot(cross(*start, *end), about), dot(*start, *end));
}

void Gizmo::draw(Overlay& overlay, std::optional<int> lit_handle) const {
  for (int handle = 0; handle <= facing_handle; ++handle) {
    for (Overlay::Line line : strokes(handle)) {
      if (handle == lit_handle) line = {line.from, line.to, lit_handle_color, 2.6F};
      overlay.lines.push_back(line);
    }
  }
}

}  // namespace sinew

#include "collision/round_contacts.hpp"

#include <algorithm>

#include "collision/manifold_geometry.hpp"
#include "collision/overlap_polygon.hpp"
#include "collision/seams.hpp"

namespace sinew {
namespace {

bool has_corner(const Triangle& triangle, Vec3 corner) {
  return triangle.corners[0] == corner || triangle.corners[1] == corner || triangle.corners[2] == corner;
}

}  // namespace

float seam_slack(const Triangle& triangle, float tolerance) {
  return std::ranges::find(triangle.edges, EdgeKind::open) != std::end(triangle.edges) ? tolerance : tolerance / 32;
}

void RoundContacts::add(const Triangle& triangle) {
  for (int corner = 0; corner < 3; ++corner) {
    for (int axis = 0; axis < 3; ++axis) measured_.corners[corner][axis][count_] = triangle.corners[corner][axis];
  }
  measured_.seam_slack[count_] = seam_slack(triangle, tolerance_);
  triangles_[count_++] = triangle;
}

std::optional<Manifold> RoundContacts::plain_contact(int lane) const {
  const std::int32_t part = measured_.nearest[lane];
  const float gap = measured_.distance[lane] - query_.shape.radius;
  if (part == nearest_unknown || gap < -sinking_tolerances * tolerance_) return std::nullopt;
  if (part != nearest_face && !is_at_a_seam(lane)) return std::nullopt;
  // No point over the face is nearer than the triangle is, so to move a contact there cannot deepen it.
  return face_contact(lane);
}

// The distance from the core is convex. So if a triangle that has the same edge or corner is nearer, it rises from
// there towards the shape.
bool RoundContacts::is_at_a_seam(int lane) const {
  const Triangle& triangle = triangles_[lane];
  const int part = measured_.nearest[lane];
  const bool is_edge = part < nearest_corner;
  if (is_edge && triangle.edges[part] >= EdgeKind::flat) return true;

  const Vec3 start = triangle.corners[part % 3], end = is_edge ? triangle.corners[(part + 1) % 3] : start;
  const float size = max_component(max(abs(start - query_.position), abs(end - query_.position))) + query_.shape.size;
  const float to_beat = measured_.distance[lane] - 2e-6F * size;
  for (std::uint32_t rest = near_; rest != 0; rest &= rest - 1) {
    const int other = std::countr_zero(rest);
    if (measured_.distance[other] < to_beat && has_corner(triangles_[other], start) &&
        has_corner(triangles_[other], end))
      return true;
  }
  return false;
}

Manifold RoundContacts::face_contact(int lane) const {
  const Vec3 normal{measured_.normal[0][lane], measured_.normal[1][lane], measured_.normal[2][lane]};
  const float radius = query_.shape.radius, span = measured_.ends[1][lane] - measured_.ends[0][lane];
  Manifold manifold{-normal};
  if (span < 0) return manifold;

  const auto add_end = [&](int end) {
    const float gap = measured_.heights[end][lane] - radius;
    if (gap > query_.margin) return;
    manifold.points[manifold.point_count++] = {y_axis * measured_.ends[end][lane] - normal * (radius + 0.5F * gap), gap,
                                               static_cast<std::uint32_t>(end)};
  };
  if (square(span) * (1 - square(normal.y)) > square(min_footing_share * (query_.shape.size + radius))) {
    add_end(0);
    add_end(1);
  } else {
    add_end(normal.y > 0 ? 0 : 1);
  }
  return manifold;
}

}  // namespace sinew

#include "collision/support_patch.hpp"

#include <limits>

#include "collision/pairs.hpp"
#include "geometry/hull_data.hpp"

namespace sinew {
namespace {

/// A cylinder's cap stands in as a polygon of this many corners. These are the cosines of their angles.
constexpr int patch_cap_corners = 16;
constexpr float cap_cosines[patch_cap_corners] = {
    1,  0.92387953F,  0.70710678F,  0.38268343F,  0, -0.38268343F, -0.70710678F, -0.92387953F,
    -1, -0.92387953F, -0.70710678F, -0.38268343F, 0, 0.38268343F,  0.70710678F,  0.92387953F};

/// A cap that is tilted less than this has corners that are fixed on the cylinder, so that a standing one is still.
/// Otherwise one corner follows the rim's lowest point, so that a leaning one rolls smoothly.
constexpr float max_standing_sine = 0.004F;

void set_segment(SupportPatch& patch, Vec3 start, Vec3 end) {
  patch.count = start == end ? 1 : 2;
  patch.corners[0] = patch.edge[0] = start;
  patch.corners[1] = patch.edge[1] = end;
}

void set_box_face(SupportPatch& patch, Vec3 half, Vec3 direction) {
  const int axis = largest_axis(abs(direction));
  const float side = sign_of(direction[axis]);
  patch.count = 4;
  patch.name = 2 * axis + (side > 0 ? 1 : 0);
  patch.normal = unit_axis(axis) * side;
  const Vec3 center = patch.normal * half;
  const Vec3 u = unit_axis((axis + 1) % 3) * half * side, v = unit_axis((axis + 2) % 3) * half;
  patch.corners[0] = center + u + v;
  patch.corners[1] = center - u + v;
  patch.corners[2] = center - u - v;
  patch.corners[3] = center + u - v;

  const int flattest = largest_axis(-abs(direction));
  patch.edge[0] = patch.edge[1] = farthest_corner(half, direction);
  patch.edge[1][flattest] = -patch.edge[1][flattest];
}

void set_cap_corners(SupportPatch& patch, Vec3 center, Vec3 first_spoke) {
  const Vec3 across = cross(patch.normal, first_spoke);
  for (int i = 0; i < patch_cap_corners; ++i) {
    patch.corners[i] = center + first_spoke * cap_cosines[i] +
                       across * cap_cosines[(i + 3 * patch_cap_corners / 4) % patch_cap_corners];
  }
}

void set_cylinder_part(SupportPatch& patch, Vec3 half, Vec3 direction) {
  const Vec3 sideways{direction.x, 0, direction.z};
  const Vec3 rim = normalize(sideways, x_axis) * half.x;
  if (square(direction.y) < 0.5F) return set_segment(patch, rim - y_axis * half.y, rim + y_axis * half.y);

  patch.count = patch_cap_corners;
  patch.name = direction.y > 0 ? 2 : 1;
  patch.normal = y_axis * sign_of(direction.y);
  const Vec3 center = patch.normal * half.y;
  set_cap_corners(patch, center, length_squared(sideways) > square(max_standing_sine) ? rim : x_axis * half.x);
  patch.edge[0] = patch.edge[1] = center + rim;
}

float squared_slope(Vec3 step, Vec3 direction) { return square(dot(step, direction)) / length_squared(step); }

void set_hull_face(SupportPatch& patch, const HullData& hull, Vec3 direction) {
  const int top = farthest_vertex(hull, direction);
  int flattest = hull.spokes_of(top)[0];
  float least_slope = std::numeric_limits<float>::infinity();
  for (const int spoke : hull.spokes_of(top)) {
    const float slope = squared_slope(hull.points[hull.end_of(spoke)] - hull.points[top], direction);
    flattest = slope < least_slope ? spoke : flattest;
    least_slope = min(slope, least_slope);
  }
  patch.edge[0] = hull.points[top];
  patch.edge[1] = hull.points[hull.end_of(flattest)];

  const int left = hull.half_edges[flattest].face, right = hull.half_edges[twin_of(flattest)].face;
  const int face = dot(hull.faces[left].normal, direction) >= dot(hull.faces[right].normal, direction) ? left : right;
  const std::span<const std::uint16_t> corners = hull.corners_of(face);
  const int count = static_cast<int>(corners.size());
  patch.name = face;
  patch.normal = hull.faces[face].normal;
  if (count <= SupportPatch::max_corners) {
    for (const int corner : corners) patch.corners[patch.count++] = hull.points[corner];
    return;
  }
  patch.count = SupportPatch::max_corners;
  for (int i = 0; i < patch.count; ++i)
    patch.corners[i] = hull.points[corners[(i * count + patch.count - 1) / patch.count]];
  for (int i = 0; i < count; ++i) {
    if (corners[i] == top) patch.corners[i * patch.count / count] = hull.points[top];
  }
}

void set_triangle_side(SupportPatch& patch, const Vec3 (&corners)[3], Vec3 direction) {
  const auto& [a, b, c] = corners;
  const Vec3 front = normalize(cross(b - a, c - a));
  const bool is_front = dot(front, direction) >= 0;
  patch.count = 3;
  patch.normal = is_front ? front : -front;
  patch.corners[0] = a;
  patch.corners[1] = is_front ? b : c;
  patch.corners[2] = is_front ? c : b;

  const int top = largest_axis({0, dot(b - a, direction), dot(c - a, direction)});
  const Vec3 ahead = corners[(top + 1) % 3], behind = corners[(top + 2) % 3];
  patch.edge[0] = corners[top];
  patch.edge[1] = squared_slope(ahead - corners[top], direction) <= squared_slope(behind - corners[top], direction)
                      ? ahead
                      : behind;
}

}  // namespace

SupportPatch support_patch(const Convex& convex, Vec3 direction) {
  SupportPatch patch;
  switch (convex.core) {
    case CoreKind::point:
    case CoreKind::segment:
      set_segment(patch, -convex.half_extents, convex.half_extents);
      break;
    case CoreKind::box:
      set_box_face(patch, convex.half_extents, direction);
      break;
    case CoreKind::cylinder:
      set_cylinder_part(patch, convex.half_extents, direction);
      break;
    case CoreKind::hull:
      set_hull_face(patch, *convex.hull, direction);
      break;
    case CoreKind::triangle:
      set_triangle_side(patch, convex.corners, direction);
      break;
  }
  return patch;
}

void focus(SupportPatch& patch, const Convex& convex, Vec3 point) {
  if (convex.core == CoreKind::cylinder && patch.count == patch_cap_corners) {
    const Vec3 half = convex.half_extents;
    set_cap_corners(patch, patch.normal * half.y, normalize(Vec3{point.x, 0, point.z}, x_axis) * half.x);
  }
  if (convex.hull == nullptr || convex.hull->faces[patch.name].count <= SupportPatch::max_corners) return;

  const std::span<const std::uint16_t> corners = convex.hull->corners_of(static_cast<int>(patch.name));
  const int count = static_cast<int>(corners.size());
  const auto corner = [&](int i) { return convex.hull->points[corners[i % count]]; };
  int nearest = 0;
  for (int i = 1; i < count; ++i)
    nearest = length_squared(corner(i) - point) < length_squared(corner(nearest) - point) ? i : nearest;
  // Half of the corners are the nearest ones, and the others are spread over the rest.
  constexpr int half = SupportPatch::max_corners / 2;
  const int first = nearest + count - half / 2;
  for (int i = 0; i < half; ++i) {
    patch.corners[i] = corner(first + i);
    patch.corners[half + i] = corner(first + half + i * (count - half) / half);
  }
}

void place(SupportPatch& patch, const Mat3& axes, Vec3 position) {
  patch.normal = axes * patch.normal;
  for (Vec3& end : patch.edge) end = axes * end + position;
  for (int i = 0; i < patch.count; ++i) patch.corners[i] = axes * patch.corners[i] + position;
}

}  // namespace sinew

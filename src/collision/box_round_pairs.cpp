// A box against a sphere or a capsule.
#include <initializer_list>

#include "collision/pairs.hpp"

namespace sinew {
namespace {

/// A normal with less than this along an axis (2.6 degrees) counts as square to it.
constexpr float max_square_component = 0.045F;

/// A core that is closer to the box than this share of its own size is treated as inside.
constexpr float min_clearance_share = 1e-4F;

/// How a capsule's core stands to the box.
struct Approach {
  Vec3 normal;
  float along = 0;   ///< The place on the core that is closest, or deepest.
  float height = 0;  ///< Of that place above the box, along the normal.
};

float height_above(Vec3 half_extents, Vec3 normal, Vec3 point) {
  return dot(normal, point) - dot(abs(normal), half_extents);
}

/// The shortest way out for a core that enters the box: along a face's normal, or at right angles to an edge and
/// the core.
Approach shortest_way_out(Vec3 half_extents, const Segment& core) {
  const auto way_along = [&](Vec3 axis) {
    const Vec3 normal = axis * sign_of(dot(axis, core.center));
    const float along = -sign_of(dot(normal, core.direction)) * core.half_length;
    return Approach{normal, along, height_above(half_extents, normal, point_at(core, along))};
  };

  Approach best = way_along(x_axis);
  for (const Approach& way : {way_along(y_axis), way_along(z_axis)}) {
    if (way.height > best.height) best = way;
  }
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 across = cross(unit_axis(axis), core.direction);
    if (length_squared(across) < 1e-12F) continue;
    const Approach way = way_along(normalize(across));
    if (way.height <= best.height) continue;
    const Segment edge = farthest_edge(half_extents, axis, way.normal);
    best = {way.normal, closest_places(edge, core).on_b, way.height};
  }
  return best;
}

Approach find_approach(Vec3 half_extents, const PlacedCapsule& capsule) {
  const Segment& core = capsule.core;
  const float along = closest_place_to_box(core, half_extents);
  const Vec3 point = point_at(core, along);
  const Vec3 gap = point - clamp_to_box(point, half_extents);
  const float height = length(gap);
  const float size = capsule.radius + core.half_length + 0.01F * max_component(abs(point));
  return height > min_clearance_share * size ? Approach{gap / height, along, height}
                                             : shortest_way_out(half_extents, core);
}

/// Holds a capsule that lies along a face or an edge at both ends of the overlap. False if it does not.
bool add_overlap_ends(Vec3 half_extents, const PlacedCapsule& capsule, const Approach& approach, float margin,
                      Manifold& manifold) {
  const Segment& core = capsule.core;
  Vec3 normal = approach.normal;
  Vec3 free_axes;  // 1 for the two axes that span the face, or the one that runs along the edge.
  float ends[2] = {-core.half_length, core.half_length};
  for (int axis = 0; axis < 3; ++axis) {
    if (abs(normal[axis]) > max_square_component) continue;
    normal[axis] = 0;
    free_axes[axis] = 1;
    const float pace = max(abs(core.direction[axis]), 1e-20F);
    const float middle = -sign_of(core.direction[axis]) * core.center[axis];
    ends[0] = max(ends[0], (middle - half_extents[axis]) / pace);
    ends[1] = min(ends[1], (middle + half_extents[axis]) / pace);
  }
  if (free_axes == Vec3{} || ends[1] - ends[0] < min_span_share * capsule.radius) return false;
  normal = normalize(normal);

  const Vec3 corner = farthest_corner(half_extents, normal);
  Vec3 centers[2];
  float heights[2];
  for (int end = 0; end < 2; ++end) {
    const Vec3 from_corner = point_at(core, ends[end]) - corner;
    const Vec3 gap = from_corner - from_corner * free_axes;
    if (length_squared(cross(gap, normal)) > square(max_sideways_share * capsule.radius)) return false;
    heights[end] = dot(gap, normal);
    centers[end] = corner + from_corner * free_axes + normal * heights[end];  // Squarely over the box.
  }
  const float error = abs(min(heights[0], heights[1]) - approach.height);
  if (error > max_missed_depth_share * (capsule.radius + abs(approach.height))) return false;

  manifold.normal = normal;
  for (int end = 0; end < 2; ++end) {
    add_sphere_point(manifold, {centers[end], capsule.radius}, heights[end], margin, end);
  }
  return manifold.point_count > 0;
}

}  // namespace

void collide_pair(const Box& a, const PlacedSphere& b, float margin, Manifold& manifold) {
  const Vec3 heights = abs(b.center) - a.half_extents;
  const int axis = largest_axis(heights);
  const Vec3 gap = b.center - clamp_to_box(b.center, a.half_extents);
  manifold.normal = normalize(gap, unit_axis(axis) * sign_of(b.center[axis]));
  add_sphere_point(manifold, b, heights[axis] > 0 ? length(gap) : heights[axis], margin, 0);
}

void collide_pair(const Box& a, const PlacedCapsule& b, float margin, Manifold& manifold) {
  const Approach approach = find_approach(a.half_extents, b);
  if (approach.height - b.radius > margin) return;
  if (add_overlap_ends(a.half_extents, b, approach, margin, manifold)) return;
  manifold.normal = approach.normal;
  add_sphere_point(manifold, {point_at(b.core, approach.along), b.radius}, approach.height, margin,
                   nearer_end(approach.along));
}

}  // namespace sinew

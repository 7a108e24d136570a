// Spheres and capsules against each other, and a sphere against a cylinder.
#include "collision/pairs.hpp"

namespace sinew {
namespace {

/// Cores that are closer than this share of the shapes' size give a direction that is mostly rounding error.
constexpr float min_gap_share = 1e-5F;

Vec3 direction_of(Vec3 gap, float size, Vec3 fallback) {
  return length_squared(gap) > square(min_gap_share * size) ? normalize(gap, fallback) : fallback;
}

/// `gap` without its part along `segment`, if `along` is between the ends. That part can only be rounding error, which
/// on a long capsule would tilt the normal.
Vec3 square_to(const Segment& segment, float along, Vec3 gap) {
  return abs(along) < segment.half_length ? gap - segment.direction * dot(gap, segment.direction) : gap;
}

/// Holds capsules that lie side by side at both ends of their overlap. False if they do not.
bool add_overlap_ends(const Capsule& a, const PlacedCapsule& b, float closest_height, float margin,
                      Manifold& manifold) {
  const float radii = a.radius + b.radius;
  const Vec3 common = normalize(y_axis + b.core.direction * sign_of(b.core.direction.y));  // Halfway between the two.
  const float middle_b = dot(b.core.center, common);
  const float reach_a = a.half_height * common.y;
  const float reach_b = b.core.half_length * common.y;
  const float ends[2] = {max(middle_b - reach_b, -reach_a), min(middle_b + reach_b, reach_a)};
  if (ends[1] - ends[0] < min_span_share * radii) return false;

  Vec3 centers[2];
  float heights[2];
  for (int end = 0; end < 2; ++end) {
    const Vec3 on_a = y_axis * (ends[end] / common.y);
    const Vec3 gap = point_at(b.core, (ends[end] - middle_b) / dot(b.core.direction, common)) - on_a;
    if (length_squared(cross(gap, manifold.normal)) > square(max_sideways_share * radii)) return false;
    heights[end] = dot(gap, manifold.normal) - a.radius;
    // Sideways, the point goes where the surfaces meet: each capsule gives way in proportion to its radius.
    centers[end] = on_a + gap + (manifold.normal * dot(gap, manifold.normal) - gap) * (b.radius / radii);
  }
  if (min(heights[0], heights[1]) > closest_height + max_missed_depth_share * radii) return false;

  for (int end = 0; end < 2; ++end) add_sphere_point(manifold, {centers[end], b.radius}, heights[end], margin, end);
  return manifold.point_count > 0;
}

}  // namespace

void collide_pair(const Sphere& a, const PlacedSphere& b, float margin, Manifold& manifold) {
  manifold.normal = direction_of(b.center, a.radius + b.radius, y_axis);
  add_sphere_point(manifold, b, dot(b.center, manifold.normal) - a.radius, margin, 0);
}

void collide_pair(const Capsule& a, const PlacedSphere& b, float margin, Manifold& manifold) {
  const Vec3 gap = b.center - y_axis * clamp(b.center.y, -a.half_height, a.half_height);
  manifold.normal = direction_of(gap, a.radius + b.radius, x_axis);
  add_sphere_point(manifold, b, dot(gap, manifold.normal) - a.radius, margin, 0);
}

void collide_pair(const Cylinder& a, const PlacedSphere& b, float margin, Manifold& manifold) {
  const Vec3 from_axis{b.center.x, 0, b.center.z};
  const Vec3 sideways = normalize(from_axis, x_axis), endways = y_axis * sign_of(b.center.y);
  const float past_side = length(from_axis) - a.radius, past_cap = abs(b.center.y) - a.half_height;
  const Vec3 past_rim = sideways * past_side + endways * past_cap;
  const bool is_at_rim = past_side > 0 && past_cap > 0;
  manifold.normal = is_at_rim ? normalize(past_rim, endways) : past_side > past_cap ? sideways : endways;
  add_sphere_point(manifold, b, is_at_rim ? length(past_rim) : max(past_side, past_cap), margin, 0);
}

void collide_pair(const Capsule& a, const PlacedCapsule& b, float margin, Manifold& manifold) {
  const Segment core{.half_length = a.half_height};
  const SegmentPlaces places = closest_places(core, b.core);
  const Vec3 on_b = point_at(b.core, places.on_b);
  const Vec3 gap = square_to(b.core, places.on_b, on_b - point_at(core, places.on_a));
  const float radii = a.radius + b.radius;
  if (length_squared(gap) > square(radii + margin)) return;

  // Cores that meet part soonest at right angles to both.
  const Vec3 across = normalize(cross(y_axis, b.core.direction), x_axis);
  manifold.normal = direction_of(gap, radii + a.half_height + b.core.half_length, across);
  const float height = dot(gap, manifold.normal) - a.radius;
  if (add_overlap_ends(a, b, height, margin, manifold)) return;
  add_sphere_point(manifold, {on_b, b.radius}, height, margin, nearer_end(places.on_a));
}

}  // namespace sinew

#include "collision/convex_manifold.hpp"

#include <limits>

#include "collision/overlap_polygon.hpp"
#include "collision/pairs.hpp"

namespace sinew {
namespace {

/// A face within 18 degrees of the normal is about to lie flat, and the other shape is clipped by it.
constexpr float min_facing_cosine = 0.95F;
/// B's face is taken over A's only if it is this much nearer, so that parallel faces do not take turns.
constexpr float min_cosine_lead = 1e-4F;
/// A shape under this share of another's size may rest wholly near the rim of one of its faces, if that is level.
constexpr float max_guest_share = 0.5F;
constexpr float min_level_cosine = 0.999999F;
/// Edges within 3 degrees of each other lie side by side.
constexpr float max_parallel_sine = 0.05F;
/// A normal that was searched for is within this cosine of the true one.
constexpr float min_sharpened_cosine = 0.9999F;

/// Features that no corner of an overlap has.
constexpr std::uint32_t first_edge_feature = 0xFFF0;
constexpr std::uint32_t closest_feature = 0xFFFF;

SupportPatch patch_of_b(const ConvexPair& pair, Vec3 normal) {
  SupportPatch patch = support_patch(pair.b, direction_to_b(pair, -normal));
  place(patch, pair.axes, pair.position);
  return patch;
}

Segment edge_of(const SupportPatch& patch) { return segment_between(patch.edge[0], patch.edge[1]); }

/// The radius of the curve around a shape's straight edges.
float roundness_of(const Convex& convex) {
  return convex.core == CoreKind::cylinder ? convex.half_extents.x : convex.radius;
}

/// Both ends of the overlap of edges that lie side by side, or else the place where they cross.
void add_edge_points(const ConvexPair& pair, const Segment& a, const Segment& b, const PointChoice& choice,
                     Manifold& manifold) {
  const float radii = pair.a.radius + pair.b.radius;
  const float roundness = roundness_of(pair.a) + roundness_of(pair.b);
  // Sideways, a point goes where the surfaces meet: each shape gives way in proportion to its roundness.
  const float share = roundness > 0 ? roundness_of(pair.a) / roundness : 0.5F;
  const auto add = [&](Vec3 on_a, Vec3 on_b, float max_sideways, std::uint32_t feature) {
    const float gap = max(dot(on_b - on_a, manifold.normal) - radii, choice.least);
    if (gap > choice.margin || length_squared(cross(on_b - on_a, manifold.normal)) > square(max_sideways)) return;
    const Vec3 midway =
        lerp(on_a, on_b, share) + manifold.normal * (pair.a.radius + 0.5F * gap - share * (gap + radii));
    manifold.points[manifold.point_count++] = {midway, gap, first_edge_feature + feature};
  };

  if (length_squared(cross(a.direction, b.direction)) < square(max_parallel_sine)) {
    const Vec3 common = normalize(a.direction - manifold.normal * dot(a.direction, manifold.normal));
    const float pace_a = dot(a.direction, common), pace_b = dot(b.direction, common);
    const float middle = dot(b.center - a.center, common);
    const float reach_a = a.half_length * pace_a, reach_b = b.half_length * abs(pace_b);
    const float ends[2] = {max(middle - reach_b, -reach_a), min(middle + reach_b, reach_a)};
    // On a curve, a point that is off to the side is wrong by the square of that.
    const float sideways = choice.tolerance + sqrt(2 * choice.tolerance * roundness);
    for (int end = 0; end < 2 && ends[1] - ends[0] > min_span_share * choice.size; ++end) {
      add(point_at(a, ends[end] / pace_a), point_at(b, (ends[end] - middle) / pace_b), sideways, end);
    }
    if (manifold.point_count == 2) return;
  }
  const SegmentPlaces places = closest_places(a, b);
  const Vec3 on_a = point_at(a, places.on_a);
  if (manifold.point_count == 1 && abs(dot(manifold.points[0].offset - on_a, a.direction)) < choice.tolerance) return;
  add(on_a, point_at(b, places.on_b), choice.tolerance, 2);
}

Prism prism_of(const SupportPatch& face, Vec3 along, float slack) {
  return {{face.corners, static_cast<std::size_t>(face.count)}, face.corners[0], face.normal, along, slack};
}

}  // namespace

bool add_facing_points(const ConvexPair& pair, Vec3 normal, float gap, float margin, float tolerance,
                       Manifold& manifold) {
  manifold.normal = normal;
  manifold.point_count = 0;
  SupportPatch a = support_patch(pair.a, normal);
  const SupportPatch b = patch_of_b(pair, normal);
  const float cosine_a = dot(a.normal, normal), cosine_b = -dot(b.normal, normal);
  if (pair.b.size < max_guest_share * pair.a.size && cosine_a > min_level_cosine)
    focus(a, pair.a, point_from_b(pair, middle_of(pair.b)));
  const PointChoice choice{pair.a.radius + pair.b.radius, gap, margin, smaller_size(pair), tolerance,
                           a.name << 8 ^ b.name};
  if (max(cosine_a, cosine_b) < min_facing_cosine) {
    add_edge_points(pair, edge_of(a), edge_of(b), choice, manifold);
  } else if (cosine_b > cosine_a + min_cosine_lead) {
    add_overlap_points(a, prism_of(b, -normal, tolerance), choice, manifold);
  } else {
    add_overlap_points(b, prism_of(a, normal, tolerance), choice, manifold);
  }
  return has_point_within(manifold, gap + tolerance);
}

void add_points_around(const ConvexPair& pair, const Separation& separation, float margin, float tolerance,
                       Manifold& manifold) {
  manifold.normal = separation.normal;
  manifold.point_count = 0;
  const bool has_sphere = pair.a.core == CoreKind::point || pair.b.core == CoreKind::point;
  if (!has_sphere && add_facing_points(pair, separation.normal, separation.distance, margin, tolerance, manifold))
    return;

  const ManifoldPoint closest{lerp(separation.on_a, separation.on_b, 0.5F), separation.distance, closest_feature};
  if (manifold.point_count < max_manifold_points) {
    manifold.points[manifold.point_count++] = closest;
    return;
  }
  ManifoldPoint* nearest = manifold.points;
  for (ManifoldPoint& point : manifold.points) {
    if (distance(point.offset, closest.offset) < distance(nearest->offset, closest.offset)) nearest = &point;
  }
  *nearest = closest;
}

void sharpen(const ConvexPair& pair, Separation& separation) {
  if (pair.a.core != CoreKind::cylinder && pair.b.core != CoreKind::cylinder) return;
  const SupportPatch a = support_patch(pair.a, separation.normal), b = patch_of_b(pair, separation.normal);
  const Segment edge_a = edge_of(a), edge_b = edge_of(b);
  const Vec3 across = normalize(cross(edge_a.direction, edge_b.direction));
  // The closest points of two axes that lie side by side. A capsule's edge is its axis.
  const Vec3 from_axis = (pair.b.core == CoreKind::cylinder ? pair.position : edge_b.center) -
                         (pair.a.core == CoreKind::cylinder ? Vec3{} : edge_a.center);
  const Vec3 between_axes = normalize(from_axis - edge_a.direction * dot(from_axis, edge_a.direction));

  for (const Vec3 normal : {a.normal, -b.normal, across, -across, between_axes}) {
    if (dot(normal, separation.normal) < min_sharpened_cosine) continue;
    if (gap_along(pair, normal) < separation.distance - 4 * rounding_of(pair)) continue;
    separation.normal = normal;
    return;
  }
}

void add_plane_points(const Plane& plane, const ConvexPair& pair, float margin, float tolerance, Manifold& manifold) {
  const SupportPatch patch = patch_of_b(pair, plane.normal);
  manifold.normal = plane.normal;
  add_overlap_points(
      patch, {{}, plane.normal * plane.offset, plane.normal, plane.normal},
      {pair.b.radius, std::numeric_limits<float>::lowest(), margin, smaller_size(pair), tolerance, patch.name},
      manifold);
}

}  // namespace sinew

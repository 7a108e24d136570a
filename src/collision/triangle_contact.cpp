#include "collision/triangle_contact.hpp"

#include <limits>

#include "collision/convex_manifold.hpp"
#include "collision/overlap_polygon.hpp"
#include "collision/pairs.hpp"

namespace sinew {
namespace {

/// A normal within this angle of the face's, or of being square to an edge, came from it.
constexpr float max_part_sine = 1e-3F;

constexpr int next_corner[4] = {1, 2, 0, 1};

/// Single precision gives a good normal while the cores are this share of the shapes' sizes apart.
constexpr float min_exact_share = 1.0F / 128;

/// For a sphere or a capsule whose core is in front of the triangle's plane and lowest beside the triangle, so that it
/// is closest to an edge. Nothing if GJK has to decide.
std::optional<Separation> separation_from_edges(const Convex& round, const Convex& triangle, Vec3 face_normal) {
  const Segment core{{}, y_axis, round.half_extents.y};
  Vec3 on_core, on_edge;
  float least = std::numeric_limits<float>::max();
  for (int side = 0; side < 3; ++side) {
    const Vec3 start = triangle.corners[side], along = triangle.corners[next_corner[side]] - start;
    const Vec3 outwards = cross(along, face_normal);
    if (abs(outwards.y) * core.half_length < dot(start, outwards)) continue;  // No part of the core is beyond it.
    const Segment edge{start + along * 0.5F, along / length(along), 0.5F * length(along)};
    const SegmentPlaces places = closest_places(core, edge);
    const Vec3 a = point_at(core, places.on_a), b = point_at(edge, places.on_b);
    if (length_squared(b - a) >= least) continue;
    least = length_squared(b - a);
    on_core = a;
    on_edge = b;
  }
  const float gap = sqrt(least);
  if (on_edge == on_core || gap < min_exact_share * (round.size + triangle.size)) return std::nullopt;
  const Vec3 normal = (on_edge - on_core) / gap;
  return Separation{gap - round.radius, normal, on_core + normal * round.radius, on_edge};
}

/// `outwards` is the unit vector from the triangle to the shape.
void name_part(const Vec3 (&corners)[3], Vec3 face_normal, Vec3 outwards, TriangleContact& contact) {
  if (length_squared(cross(face_normal, outwards)) <= square(max_part_sine)) return;
  const int top = largest_axis({0, dot(corners[1] - corners[0], outwards), dot(corners[2] - corners[0], outwards)});
  const auto slope_to = [&](int corner) { return dot(normalize(corners[top] - corners[corner]), outwards); };
  const float ahead = slope_to(next_corner[top]), behind = slope_to(next_corner[top + 1]);
  const bool is_edge = min(ahead, behind) <= max_part_sine;
  contact.part = is_edge ? TrianglePart::edge : TrianglePart::vertex;
  contact.index = is_edge && behind < ahead ? next_corner[top + 1] : top;
}

}  // namespace

TriangleContact collide_triangle(const Convex& shape, const Vec3 (&corners)[3], float margin) {
  TriangleContact contact;
  const Vec3 normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
  if (normal == Vec3{} || dot(middle_of(shape) - corners[0], normal) < 0) return contact;
  const Vec3 lowest = core_support(shape, -normal);
  const float height = dot(lowest - corners[0], normal) - shape.radius;
  if (height > margin) return contact;

  // The sides that the lowest point is beyond are the likeliest to have the whole shape beyond them.
  const float reach_squared = square(shape.radius + margin) - square(max(height + shape.radius, 0));
  Vec3 guess;
  for (int side = 0; side < 3; ++side) {
    const Vec3 outwards = cross(corners[next_corner[side]] - corners[side], normal);
    if (dot(lowest - corners[side], outwards) <= 0) continue;
    const float beyond = dot(core_support(shape, -outwards) - corners[side], outwards);
    if (beyond > 0 && square(beyond) > reach_squared * length_squared(outwards)) return contact;
    guess = -outwards;
  }

  const float tolerance = steady_tolerance(shape.size + shape.radius);
  if (guess == Vec3{} || shape.radius == 0) {
    // A flat face has many lowest points, and any that is over the triangle will do.
    contact.manifold = collide_face(shape, corners, normal, guess == Vec3{} ? tolerance : 0, margin);
    if (has_point_within(contact.manifold, height + tolerance)) return contact;
    contact.manifold.point_count = 0;
  }

  const Convex triangle = convex_of(corners);
  const ConvexPair pair{shape, triangle, {}, {}};
  const bool is_round = shape.core == CoreKind::point || shape.core == CoreKind::segment;
  std::optional<Separation> separation;
  if (is_round && guess != Vec3{} && height > -shape.radius)
    separation = separation_from_edges(shape, triangle, normal);
  if (!separation) separation = find_separation(pair, margin, guess);
  if (!separation || separation->distance > margin || dot(separation->normal, normal) > max_part_sine) return contact;
  sharpen(pair, *separation);
  add_points_around(pair, *separation, margin, tolerance, contact.manifold);
  name_part(corners, normal, -separation->normal, contact);
  return contact;
}

Manifold collide_face(const Convex& shape, std::span<const Vec3> polygon, Vec3 normal, float slack, float margin) {
  const SupportPatch patch = support_patch(shape, -normal);
  const float size = shape.size + shape.radius;
  Manifold manifold{-normal};
  add_overlap_points(
      patch, {polygon, polygon[0], normal, normal, slack},
      {shape.radius, std::numeric_limits<float>::lowest(), margin, size, steady_tolerance(size), patch.name}, manifold);
  return manifold;
}

}  // namespace sinew

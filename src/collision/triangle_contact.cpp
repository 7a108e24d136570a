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
  Vec3 guess;
  for (int side = 0; side < 3; ++side) {
    const Vec3 outwards = cross(corners[next_corner[side]] - corners[side], normal);
    if (dot(lowest - corners[side], outwards) <= 0) continue;
    const float beyond = dot(core_support(shape, -outwards) - corners[side], outwards);
    if (beyond > (shape.radius + margin) * length(outwards)) return contact;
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
  std::optional<Separation> separation = find_separation(pair, margin, guess);
  if (!separation || dot(separation->normal, normal) > max_part_sine) return contact;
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

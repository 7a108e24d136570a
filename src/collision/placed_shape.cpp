// Each question is put in the space of its target: to a plane, to the triangles nearby, or to a convex solid.
#include "collision/placed_shape.hpp"

#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// A shape that sinks no deeper than this into a flat surface is sliding along it.
constexpr float slide_tolerance = 1e-4F;

/// A convex shape in its target's space.
struct Guest {
  Convex convex;
  RigidTransform pose;

  Guest(const PlacedShape& placed, const RigidTransform& host)
      : convex(convex_of(placed.shape)),
        pose{to_local(host, placed.pose.position), inverse(host.rotation) * placed.pose.rotation} {}

  /// `direction` is of unit length.
  Vec3 farthest(Vec3 direction) const {
    const Vec3 core = core_support(convex, rotate(inverse(pose.rotation), direction));
    return transform_point(pose, core) + direction * convex.radius;
  }
};

/// With `origin` as its origin, so that rounding does not grow with the size of the mesh.
Convex convex_from(Vec3 origin, const Triangle& triangle) {
  const Vec3 corners[3] = {triangle.corners[0] - origin, triangle.corners[1] - origin, triangle.corners[2] - origin};
  return convex_of(corners);
}

std::optional<CastHit> cast_at_plane(const Plane& plane, const Guest& guest, Vec3 displacement, float max_fraction) {
  const Vec3 lowest = guest.farthest(-plane.normal);
  const float height = dot(plane.normal, lowest) - plane.offset;
  const float descent = -dot(plane.normal, displacement);
  if (height < -slide_tolerance) return CastHit{0, lowest - plane.normal * height, plane.normal, -height};
  if (descent <= 0 || max(height, descent) <= slide_tolerance) return {};
  const float fraction = max(height, 0) / descent;
  if (fraction > max_fraction) return {};
  return CastHit{fraction, lowest + displacement * fraction, plane.normal};
}

std::optional<CastHit> cast_at_triangle(const Triangle& triangle, const Guest& guest, Vec3 displacement,
                                        float max_fraction) {
  // What stays above the triangle's plane must not catch on its edges.
  const Vec3 normal = normal_of(triangle);
  const float height = dot(normal, guest.farthest(-normal) - triangle.corners[0]);
  const float descent = -dot(normal, displacement);
  if (height - max(descent, 0) > (descent > slide_tolerance ? 0 : -slide_tolerance)) return {};

  // What moves towards the front passes through, so it can only be found overlapping the front at the start.
  const bool is_passing = descent < -slide_tolerance;
  if (is_passing) max_fraction = 0;

  const Vec3 origin = triangle.corners[0];
  const auto hit = cast_convex(convex_from(origin, triangle), guest.convex,
                               {guest.pose.position - origin, guest.pose.rotation}, displacement, max_fraction);
  if (!hit || (hit->depth > 0 ? dot(hit->normal, normal) < -1e-3F : is_passing)) return {};
  return CastHit{hit->fraction, hit->point + origin, hit->normal, hit->depth, triangle.index};
}

std::optional<CastHit> cast_at_triangles(const Shape& shape, const Guest& guest, const Aabb& bounds, Vec3 displacement,
                                         float max_fraction) {
  std::optional<CastHit> first;
  search_triangles_along(shape, bounds, displacement, max_fraction, [&](const Triangle& triangle) {
    const auto hit = cast_at_triangle(triangle, guest, displacement, max_fraction);
    if (hit && (!first || hit->fraction < first->fraction || hit->depth > first->depth)) {
      first = hit;
      max_fraction = hit->fraction;
    }
    return max_fraction;
  });
  return first;
}

std::optional<SurfacePoint> closest_in_own_space(const Shape& shape, Vec3 point, float max_distance) {
  if (const Plane* plane = shape.plane()) {
    const float height = dot(plane->normal, point) - plane->offset;
    return SurfacePoint{height, point - plane->normal * height, plane->normal};
  }
  if (shape.is_convex()) {
    const auto apart = find_separation(convex_of(shape), Convex{}, {point}, max_distance + slide_tolerance);
    if (!apart) return {};
    return SurfacePoint{apart->distance, apart->on_a, apart->normal};
  }
  std::optional<SurfacePoint> best;
  search_triangles_near(shape, point, max_distance + slide_tolerance, [&](const Triangle& triangle) {
    const SurfacePoint found = closest_on_triangle(triangle, point);
    if (!best || found.distance < best->distance) best = found;
    return min(best->distance, max_distance + slide_tolerance);
  });
  return best;
}

}  // namespace

// If the point's foot is not on the face, the closest point is on an edge.
SurfacePoint closest_on_triangle(const Triangle& triangle, Vec3 point) {
  const Vec3 normal = normal_of(triangle);
  const float height = dot(normal, point - triangle.corners[0]);
  std::optional<Vec3> from_edge;
  for (int i = 0; i < 3; ++i) {
    const Vec3 edge = triangle.corners[(i + 1) % 3] - triangle.corners[i], offset = point - triangle.corners[i];
    if (dot(cross(edge, offset), normal) >= 0) continue;
    const Vec3 gap = offset - edge * clamp(dot(offset, edge) / length_squared(edge), 0, 1);
    if (!from_edge || length_squared(gap) < length_squared(*from_edge)) from_edge = gap;
  }
  if (from_edge) return {length(*from_edge), point - *from_edge, normalize(*from_edge, normal), triangle.index};
  return {abs(height), point - normal * height, height < 0 ? -normal : normal, triangle.index};
}

std::optional<CastHit> cast_shape_at(const PlacedShape& target, const PlacedShape& convex, Vec3 displacement,
                                     float max_fraction) {
  const Guest guest(convex, target.pose);
  displacement = rotate(inverse(target.pose.rotation), displacement);
  std::optional<CastHit> hit;
  if (const Plane* plane = target.shape.plane()) {
    hit = cast_at_plane(*plane, guest, displacement, max_fraction);
  } else if (target.shape.has_triangles()) {
    const Aabb bounds = expand(bounds_of(convex.shape, guest.pose), 10 * slide_tolerance);
    hit = cast_at_triangles(target.shape, guest, bounds, displacement, max_fraction);
  } else if (const auto found =
                 cast_convex(convex_of(target.shape), guest.convex, guest.pose, displacement, max_fraction)) {
    hit = {found->fraction, found->point, found->normal, found->depth};
  }
  if (!hit) return {};
  hit->point = transform_point(target.pose, hit->point);
  hit->normal = transform_direction(target.pose, hit->normal);
  return hit;
}

std::optional<SurfacePoint> closest_point_on(const PlacedShape& target, Vec3 point, float max_distance) {
  auto found = closest_in_own_space(target.shape, to_local(target.pose, point), max(max_distance, 0));
  if (!found || found->distance > max_distance) return {};
  found->point = transform_point(target.pose, found->point);
  found->normal = transform_direction(target.pose, found->normal);
  return found;
}

bool overlap(const PlacedShape& a, const PlacedShape& b) {
  if (!b.shape.is_convex()) return a.shape.is_convex() && overlap(b, a);
  const Guest guest(b, a.pose);
  if (a.shape.is_convex()) return overlap(convex_of(a.shape), guest.convex, guest.pose);
  if (const Plane* plane = a.shape.plane()) return dot(plane->normal, guest.farthest(-plane->normal)) <= plane->offset;

  bool found = false;
  search_triangles_along(a.shape, bounds_of(b.shape, guest.pose), {}, 0, [&](const Triangle& triangle) {
    found = overlap(convex_from(guest.pose.position, triangle), guest.convex, {{}, guest.pose.rotation});
    return found ? -1.0F : 0.0F;
  });
  return found;
}

Vec3 farthest_point(const PlacedShape& placed, Vec3 direction) {
  if (placed.shape.is_convex()) return Guest(placed, {}).farthest(direction);
  const Aabb box = bounds_of(placed.shape);
  const Vec3 local = rotate(inverse(placed.pose.rotation), direction);
  Vec3 corner;
  for (int axis = 0; axis < 3; ++axis) corner[axis] = (local[axis] < 0 ? box.lower : box.upper)[axis];
  return transform_point(placed.pose, corner);
}

}  // namespace sinew

// A convex solid is the meeting of slabs, half-spaces and round parts, and each of those clips the ray.
#include <limits>

#include "collision/placed_shape.hpp"
#include "geometry/hull_data.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// The fractions between which a ray's whole line is inside a solid.
struct Passage {
  float entry = -endless;
  float exit = endless;
  Vec3 normal;  ///< At the entry, of any length.

  bool is_empty() const { return entry > exit; }
};

constexpr Passage no_passage{endless, -endless};

Passage both(const Passage& a, const Passage& b) {
  return {max(a.entry, b.entry), min(a.exit, b.exit), a.entry >= b.entry ? a.normal : b.normal};
}

/// For two parts of one convex solid.
Passage either(const Passage& a, const Passage& b) {
  if (a.is_empty() || b.is_empty()) return a.is_empty() ? b : a;
  return {min(a.entry, b.entry), max(a.exit, b.exit), a.entry <= b.entry ? a.normal : b.normal};
}

/// A ray that runs along the surface is outside.
Passage through_half_space(const Ray& ray, Vec3 normal, float offset) {
  const float height = dot(normal, ray.origin) - offset;
  const float descent = -dot(normal, ray.displacement);
  if (descent == 0) return height < 0 ? Passage{} : no_passage;
  return descent > 0 ? Passage{height / descent, endless, normal} : Passage{-endless, height / descent};
}

Passage through_slab(const Ray& ray, int axis, float half_width) {
  const float start = ray.origin[axis], step = ray.displacement[axis];
  if (step == 0) return abs(start) < half_width ? Passage{} : no_passage;
  Vec3 normal;
  normal[axis] = step < 0 ? 1 : -1;
  const float face = normal[axis] * half_width;
  return {(face - start) / step, (-face - start) / step, normal};
}

/// Works from the line's closest approach, since the usual discriminant cancels for a distant ray (Haines and others,
/// "Precision Improvements for Ray/Sphere Intersection", 2019).
Passage through_ball(const Ray& ray, float radius) {
  const float step_squared = length_squared(ray.displacement);
  if (step_squared < 1e-30F) return length_squared(ray.origin) < square(radius) ? Passage{} : no_passage;
  const float middle = -dot(ray.origin, ray.displacement) / step_squared;
  const Vec3 closest = point_at(ray, middle);
  const float room = square(radius) - length_squared(closest);
  if (room < 0) return no_passage;
  const float half = sqrt(room) / sqrt(step_squared);
  return {middle - half, middle + half, closest - ray.displacement * half};
}

Passage through_tube(const Ray& ray, float radius) {
  constexpr Vec3 across{1, 0, 1};
  return through_ball({ray.origin * across, ray.displacement * across}, radius);
}

Passage through_capsule(const Ray& ray, const Capsule& capsule) {
  const Passage tube = through_tube(ray, capsule.radius);
  if (tube.is_empty()) return tube;
  const Vec3 tip{0, capsule.half_height, 0};
  const Passage caps = either(through_ball({ray.origin - tip, ray.displacement}, capsule.radius),
                              through_ball({ray.origin + tip, ray.displacement}, capsule.radius));
  return either(caps, both(tube, through_slab(ray, 1, capsule.half_height)));
}

Passage through_hull(const Ray& ray, const HullData& hull) {
  Passage passage;
  for (const HullFace& face : hull.faces) {
    passage = both(passage, through_half_space(ray, face.normal, face.offset));
    if (passage.is_empty()) break;
  }
  return passage;
}

Passage through_solid(const Ray& ray, const Shape& shape) {
  if (const Sphere* sphere = shape.sphere()) return through_ball(ray, sphere->radius);
  if (const Capsule* capsule = shape.capsule()) return through_capsule(ray, *capsule);
  if (const ConvexHull* hull = shape.hull()) return through_hull(ray, data_of(*hull));
  if (const Box* box = shape.box()) {
    const Vec3 half = box->half_extents;
    return both(both(through_slab(ray, 0, half.x), through_slab(ray, 1, half.y)), through_slab(ray, 2, half.z));
  }
  if (const Cylinder* cylinder = shape.cylinder()) {
    return both(through_tube(ray, cylinder->radius), through_slab(ray, 1, cylinder->half_height));
  }
  return through_half_space(ray, shape.plane()->normal, shape.plane()->offset);
}

}  // namespace

std::optional<CastHit> cast_ray_at(const PlacedShape& target, const Ray& ray, float max_fraction) {
  const Quat rotation = target.pose.rotation;
  const Ray local{to_local(target.pose, ray.origin), rotate(inverse(rotation), ray.displacement)};
  if (target.shape.has_triangles()) {
    const auto hit = cast_ray_at_triangles(target.shape, local.origin, local.displacement, max_fraction);
    if (!hit) return {};
    const float fraction = abs(hit->fraction);  // Not -0.
    return CastHit{fraction, point_at(ray, fraction), rotate(rotation, normal_of(hit->triangle)), 0,
                   hit->triangle.index};
  }
  const Passage passage = through_solid(local, target.shape);
  if (passage.is_empty() || passage.exit <= 0 || passage.entry > max_fraction) return {};
  const Vec3 back = normalize(-ray.displacement, y_axis);
  if (passage.entry < 0) return CastHit{0, ray.origin, back};
  return CastHit{abs(passage.entry), point_at(ray, passage.entry), normalize(rotate(rotation, passage.normal), back)};
}

}  // namespace sinew

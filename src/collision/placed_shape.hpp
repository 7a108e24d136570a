// What sinew/collision/shape_queries.hpp does, behind its checks. The caller holds a StandardFloatMode.
#pragma once

#include <optional>

#include "collision/convex.hpp"
#include "sinew/collision/shape_queries.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

struct Triangle;

/// A valid shape, with a rotation of unit length.
struct PlacedShape {
  const Shape& shape;
  RigidTransform pose;
};

// Limits only end a search sooner: an answer that is within one does not depend on it.
std::optional<CastHit> cast_ray_at(const PlacedShape& target, const Ray& ray, float max_fraction);
std::optional<CastHit> cast_shape_at(const PlacedShape& target, const PlacedShape& convex, Vec3 displacement,
                                     float max_fraction);
std::optional<SurfacePoint> closest_point_on(const PlacedShape& target, Vec3 point, float max_distance);
SurfacePoint closest_on_triangle(const Triangle& triangle, Vec3 point);
/// False if neither is convex.
bool overlap(const PlacedShape& a, const PlacedShape& b);

/// The point that is farthest in `direction`, which is of unit length, of a convex shape or of a mesh's box.
Vec3 farthest_point(const PlacedShape& placed, Vec3 direction);

/// Subtracts before it rotates, so that it is as exact far from the origin as near it.
inline Vec3 to_local(const RigidTransform& pose, Vec3 point) {
  return rotate(inverse(pose.rotation), point - pose.position);
}

}  // namespace sinew

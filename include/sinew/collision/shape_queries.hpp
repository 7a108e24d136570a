// Questions about one shape of any kind, with no world. Transforms lead from a shape's space to a common one, in which
// the arguments and the answers lie; their rotations are normalised. Any thread may call, and nothing is allocated.
#pragma once

#include <cstdint>
#include <optional>

#include "sinew/geometry/ray.hpp"
#include "sinew/geometry/shape.hpp"

namespace sinew {

/// The limit on each part of a query's positions and displacements, and on its distances, in metres.
inline constexpr float max_query_size = 4e9F;

/// Where a ray or a moving shape first meets a surface.
struct CastHit {
  float fraction = 0;          ///< Of the displacement.
  Vec3 point;                  ///< On the surface that was hit.
  Vec3 normal;                 ///< Out of that surface, of unit length.
  float depth = 0;             ///< How far a moving shape overlaps it at the start, along `normal`. Zero for a ray.
  std::uint32_t triangle = 0;  ///< Of a mesh or a height field.
};

struct SurfacePoint {
  float distance = 0;          ///< From the point that was asked about; negative if that is inside a solid.
  Vec3 point;                  ///< On the surface.
  Vec3 normal;                 ///< Of unit length: `point + normal * distance` is the point that was asked about.
  std::uint32_t triangle = 0;  ///< Of a mesh or a height field.
};

/// A convex shape that moves in a straight line without turning.
struct ShapeCast {
  Shape shape;
  RigidTransform start;
  Vec3 displacement;
};

/// A ray that starts inside a solid hits at once, at its origin, with a normal that faces back along it. One that
/// leaves from the surface does not. Triangles are hit only from the front.
Result<std::optional<CastHit>> cast_ray(const Shape& shape, const RigidTransform& transform, const Ray& ray);

/// A cast that starts in overlap hits at once, with a depth. One that starts in touch hits only if it moves inwards.
/// It passes through a triangle that faces the way that it moves.
Result<std::optional<CastHit>> cast_shape(const Shape& shape, const RigidTransform& transform, const ShapeCast& cast);

/// Whether they touch or overlap. At least one must be convex. A mesh has no inside: only its triangles count.
Result<bool> shapes_overlap(const Shape& a, const RigidTransform& a_transform, const Shape& b,
                            const RigidTransform& b_transform);

/// The point of the surface that is closest to `point`. Triangles count from either side.
Result<SurfacePoint> closest_point(const Shape& shape, const RigidTransform& transform, Vec3 point);

}  // namespace sinew

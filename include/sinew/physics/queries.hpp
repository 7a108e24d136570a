#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sinew/collision/shape_queries.hpp"
#include "sinew/geometry/frustum.hpp"
#include "sinew/physics/filter.hpp"

namespace sinew {

class Simulation;

/// What a ray or a moving shape hit, and where.
struct QueryHit : ShapeRef, CastHit {};

/// A point on the surface of a shape.
struct QueryPoint : ShapeRef, SurfacePoint {};

/// What an observer can see, if nothing is in the way.
struct ViewCone {
  Vec3 eye;
  Vec3 direction{0, 0, -1};   ///< Of any length but zero.
  float half_angle = pi / 4;  ///< From `direction` to the edge of the view: above 0, and up to pi for all round.
  float range = 10;           ///< From the eye, in metres.
  BodyId observer;            ///< If there is one, it is neither seen nor in the way.
};

struct Sighting : ShapeRef {
  Vec3 point;          ///< A point of the shape that is in the cone, with a clear line to the eye.
  float distance = 0;  ///< From the eye to that point.
};

/// Asks about the shapes of a world where they are now, in world space. It is a pointer to the world: cheap to copy,
/// and valid until the world is destroyed or assigned to. Any number of threads may query at once, while none changes
/// the world. No answer depends on the broad phase or on threads; ties go to the lower shape index.
///
/// sinew/collision/shape_queries.hpp says what counts as a hit. A function that takes a vector replaces its contents,
/// and allocates only to grow it; if the call is refused, the vector is left as it was.
class WorldQueries {
 public:
  /// The closest hit.
  Result<std::optional<QueryHit>> cast_ray(const Ray& ray, const QueryFilter& filter = {}) const;
  /// Whether it hits anything, which is found sooner.
  Result<bool> cast_ray_any(const Ray& ray, const QueryFilter& filter = {}) const;
  /// The first hit on each shape, closest first.
  Result<void> cast_ray_all(const Ray& ray, std::vector<QueryHit>& hits, const QueryFilter& filter = {}) const;
  /// The closest hit of each ray, found on the world's job system. The spans must be of one size.
  Result<void> cast_rays(std::span<const Ray> rays, std::span<std::optional<QueryHit>> hits,
                         const QueryFilter& filter = {}) const;

  /// The closest hit, or of those that overlap at the start, the deepest.
  Result<std::optional<QueryHit>> cast_shape(const ShapeCast& cast, const QueryFilter& filter = {}) const;
  /// The first hit on each shape, closest first.
  Result<void> cast_shape_all(const ShapeCast& cast, std::vector<QueryHit>& hits, const QueryFilter& filter = {}) const;

  /// The shapes that a convex shape touches or overlaps, by shape index.
  Result<void> overlap(const Shape& shape, const RigidTransform& transform, std::vector<ShapeRef>& found,
                       const QueryFilter& filter = {}) const;

  /// The closest point of any shape within `max_distance`. From inside solids, it is on the one that is deepest there.
  Result<std::optional<QueryPoint>> closest_point(Vec3 point, float max_distance = max_query_size,
                                                  const QueryFilter& filter = {}) const;

  /// The shapes that are not wholly outside any one plane, by shape index. So one just beyond an edge of the frustum
  /// may be included. Planes, meshes and height fields are judged by their boxes.
  Result<void> in_frustum(const Frustum& frustum, std::vector<ShapeRef>& found, const QueryFilter& filter = {}) const;

  /// The `targets` that are in the cone and not hidden by `blockers` on other bodies, nearest first. Sight is tested
  /// by rays to as many as seven points of each target, so a glimpse between those points is missed.
  Result<void> in_view(const ViewCone& cone, std::vector<Sighting>& seen, const QueryFilter& targets = {},
                       const QueryFilter& blockers = {}) const;

 private:
  friend class World;
  explicit WorldQueries(const Simulation& simulation) : simulation_(&simulation) {}

  const Simulation* simulation_;
};

}  // namespace sinew

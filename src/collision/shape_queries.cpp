#include "sinew/collision/shape_queries.hpp"

#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {

Result<std::optional<CastHit>> cast_ray(const Shape& shape, const RigidTransform& transform, const Ray& ray) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const PlacedShape target, checked_placement(shape, transform));
  SINEW_TRY(check_ray(ray));
  return cast_ray_at(target, ray, 1);
}

Result<std::optional<CastHit>> cast_shape(const Shape& shape, const RigidTransform& transform, const ShapeCast& cast) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const PlacedShape target, checked_placement(shape, transform));
  SINEW_ASSIGN(const PlacedShape moving, checked_start(cast));
  return cast_shape_at(target, moving, cast.displacement, 1);
}

Result<bool> shapes_overlap(const Shape& a, const RigidTransform& a_transform, const Shape& b,
                            const RigidTransform& b_transform) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const PlacedShape first, checked_placement(a, a_transform));
  SINEW_ASSIGN(const PlacedShape second,
               a.is_convex() ? checked_placement(b, b_transform) : checked_convex(b, b_transform));
  return overlap(first, second);
}

Result<SurfacePoint> closest_point(const Shape& shape, const RigidTransform& transform, Vec3 point) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const PlacedShape target, checked_placement(shape, transform));
  SINEW_TRY(check_components("point", point, max_query_size));
  return closest_point_on(target, point, 4 * max_query_size).value_or(SurfacePoint{});  // Nothing valid is so far off.
}

}  // namespace sinew

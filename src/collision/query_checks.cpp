#include "collision/query_checks.hpp"

#include "core/errors.hpp"

namespace sinew {

Result<void> check_components(std::string_view name, Vec3 v, float limit) {
  if (is_finite(v) && max_component(abs(v)) <= limit) return {};
  return make_error(ErrorCode::invalid_argument, "the ", name, " is (", v.x, ", ", v.y, ", ", v.z,
                    "), but each part must be a number from ", -limit, " to ", limit);
}

Result<void> check_rotation(std::string_view name, Quat q) {
  if (is_finite(dot(q, q)) && dot(q, q) > 1e-30F) return {};
  return make_error(ErrorCode::invalid_argument, "the ", name, " is (", q.x, ", ", q.y, ", ", q.z, ", ", q.w,
                    "), which cannot be normalised");
}

Result<void> check_ray(const Ray& ray) {
  SINEW_TRY(check_components("ray's origin", ray.origin, max_query_size));
  return check_components("ray's displacement", ray.displacement, max_query_size);
}

Result<PlacedShape> checked_placement(const Shape& shape, const RigidTransform& transform) {
  SINEW_TRY(validate(shape));
  SINEW_TRY(check_components("shape's position", transform.position, max_query_size));
  SINEW_TRY(check_rotation("shape's rotation", transform.rotation));
  return PlacedShape{shape, {transform.position, normalize(transform.rotation)}};
}

Result<PlacedShape> checked_convex(const Shape& shape, const RigidTransform& transform) {
  if (shape.is_convex()) return checked_placement(shape, transform);
  return make_error(ErrorCode::invalid_argument,
                    "the query's shape must be convex, not a plane, a mesh or a height field");
}

Result<PlacedShape> checked_start(const ShapeCast& cast) {
  SINEW_TRY(check_components("cast's displacement", cast.displacement, max_query_size));
  return checked_convex(cast.shape, cast.start);
}

}  // namespace sinew

// The checks on the arguments of queries, with or without a world. `name` is how the message refers to the value.
#pragma once

#include <string_view>

#include "collision/placed_shape.hpp"

namespace sinew {

/// False for NaN.
inline bool is_in_query_range(Vec3 v) {
  return abs(v.x) <= max_query_size && abs(v.y) <= max_query_size && abs(v.z) <= max_query_size;
}
inline bool is_in_query_range(const Ray& ray) {
  return is_in_query_range(ray.origin) && is_in_query_range(ray.displacement);
}

/// Refuses NaN, and a part whose size is over `limit`.
Result<void> check_components(std::string_view name, Vec3 v, float limit);
/// Refuses what cannot be normalised.
Result<void> check_rotation(std::string_view name, Quat q);
Result<void> check_ray(const Ray& ray);

/// The result refers to `shape`.
Result<PlacedShape> checked_placement(const Shape& shape, const RigidTransform& transform);
/// Also refuses a shape that is not convex.
Result<PlacedShape> checked_convex(const Shape& shape, const RigidTransform& transform);
Result<PlacedShape> checked_start(const ShapeCast& cast);

}  // namespace sinew

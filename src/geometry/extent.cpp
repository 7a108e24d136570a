#include "geometry/extent.hpp"

#include "geometry/hull_data.hpp"
#include "geometry/triangle_bounds.hpp"

namespace sinew {

// Turning a round shape about its core moves no surface, so its radius is no part of its reach.
Extent extent_of(const Shape& shape) {
  if (const Sphere* sphere = shape.sphere()) return {0, sphere->radius};
  if (const Capsule* capsule = shape.capsule()) return {capsule->half_height, capsule->radius};
  if (const Box* box = shape.box()) return {length(box->half_extents), min_component(box->half_extents)};
  if (const Cylinder* cylinder = shape.cylinder()) {
    return {length(Vec2{cylinder->radius, cylinder->half_height}), min(cylinder->radius, cylinder->half_height)};
  }
  if (const ConvexHull* hull = shape.hull()) return {data_of(*hull).outer_radius, data_of(*hull).inner_radius};
  if (shape.has_triangles()) {
    const Aabb box = triangle_bounds(shape);
    return {length(max(-box.lower, box.upper)), max_shape_size};
  }
  return {max_shape_size, max_shape_size};
}

}  // namespace sinew

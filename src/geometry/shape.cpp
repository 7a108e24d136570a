#include "sinew/geometry/shape.hpp"

#include <string_view>

#include "core/errors.hpp"
#include "geometry/point_cloud.hpp"
#include "geometry/scaling.hpp"
#include "geometry/triangle_bounds.hpp"

namespace sinew {
namespace {

Result<void> check_size(std::string_view name, float size, float smallest = min_shape_size) {
  if (is_finite(size) && size >= smallest && size <= max_shape_size) return {};
  return make_error(ErrorCode::invalid_argument, name, " must be from ", smallest, " to ", max_shape_size, " m, not ",
                    size);
}

Result<void> check_capsule(const Capsule& capsule) {
  SINEW_TRY(check_size("a capsule's radius", capsule.radius));
  return check_size("a capsule's half height", capsule.half_height, 0);
}

Result<void> check_box(const Box& box) {
  SINEW_TRY(check_size("a box's half extent along x", box.half_extents.x));
  SINEW_TRY(check_size("a box's half extent along y", box.half_extents.y));
  return check_size("a box's half extent along z", box.half_extents.z);
}

Result<void> check_cylinder(const Cylinder& cylinder) {
  SINEW_TRY(check_size("a cylinder's radius", cylinder.radius));
  return check_size("a cylinder's half height", cylinder.half_height);
}

Result<void> check_plane(const Plane& plane) {
  if (!is_finite(plane.normal) || abs(length(plane.normal) - 1) > 1e-4F) {
    return make_error(ErrorCode::invalid_argument, "a plane's normal must have length 1, not ", length(plane.normal),
                      "; normalise it");
  }
  return check_size("a plane's offset", plane.offset, -max_shape_size);
}

Result<void> check_triangles(const Shape& shape) {
  SINEW_TRY(check_scale(shape.scale()));
  return check_size("the farthest coordinate of a scaled mesh or height field",
                    largest_coordinate(triangle_bounds(shape)), 0);
}

}  // namespace

Result<void> validate(const Shape& shape) {
  if (const Sphere* sphere = shape.sphere()) return check_size("a sphere's radius", sphere->radius);
  if (const Capsule* capsule = shape.capsule()) return check_capsule(*capsule);
  if (const Box* box = shape.box()) return check_box(*box);
  if (const Cylinder* cylinder = shape.cylinder()) return check_cylinder(*cylinder);
  if (const Plane* plane = shape.plane()) return check_plane(*plane);
  if (shape.mesh() || shape.height_field()) return check_triangles(shape);
  if (shape.hull()) return {};
  return make_error(ErrorCode::invalid_argument, "the shape's hull, mesh or height field is null, or was moved from");
}

}  // namespace sinew

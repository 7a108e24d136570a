#include "geometry/scaling.hpp"

#include <vector>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew {
namespace {

constexpr float min_scale = 1e-6F;
constexpr float max_scale = 1e6F;

/// The scale that is taken out of a matrix is seldom exactly uniform.
bool are_equal(float a, float b) { return abs(a - b) <= 1e-5F * max(a, b); }

Error not_round(std::string_view what, Vec3 scale) {
  return make_error(ErrorCode::invalid_argument, what, " would not stay round at a scale of (", scale.x, ", ", scale.y,
                    ", ", scale.z, "); use a hull");
}

Plane scaled_plane(const Plane& plane, Vec3 scale) {
  const Vec3 normal{plane.normal.x / scale.x, plane.normal.y / scale.y, plane.normal.z / scale.z};
  return {normalize(normal), plane.offset / length(normal)};
}

Result<Shape> scaled_hull(const ConvexHull& hull, Vec3 scale) {
  std::vector<Vec3> points;
  points.reserve(hull.vertices().size());
  for (const Vec3 vertex : hull.vertices()) points.push_back(vertex * scale);
  SINEW_ASSIGN(auto stretched, ConvexHull::create(points, {.max_vertices = max_hull_vertices}));
  return stretched;
}

Result<Shape> with_scale_built_in(const Shape& shape, Vec3 scale) {
  const bool keeps_circles = are_equal(scale.x, scale.z), is_uniform = keeps_circles && are_equal(scale.x, scale.y);
  if (const Sphere* sphere = shape.sphere()) {
    if (!is_uniform) return not_round("a sphere", scale);
    return Sphere{sphere->radius * scale.x};
  }
  if (const Capsule* capsule = shape.capsule()) {
    if (!is_uniform) return not_round("a capsule", scale);
    return Capsule{capsule->radius * scale.x, capsule->half_height * scale.y};
  }
  if (const Cylinder* cylinder = shape.cylinder()) {
    if (!keeps_circles) return not_round("a cylinder", scale);
    return Cylinder{cylinder->radius * scale.x, cylinder->half_height * scale.y};
  }
  if (const Box* box = shape.box()) return Box{box->half_extents * scale};
  if (const Plane* plane = shape.plane()) return scaled_plane(*plane, scale);
  return scaled_hull(*shape.hull(), scale);
}

}  // namespace

Result<void> check_scale(Vec3 scale) {
  if (is_finite(scale) && min_component(scale) >= min_scale && max_component(scale) <= max_scale) return {};
  return make_error(ErrorCode::invalid_argument, "the scale is (", scale.x, ", ", scale.y, ", ", scale.z,
                    "), but each part must be from ", min_scale, " to ", max_scale);
}

Result<Shape> scaled(const Shape& shape, Vec3 scale) {
  const StandardFloatMode float_mode;
  SINEW_TRY(validate(shape));
  SINEW_TRY(check_scale(scale));
  Shape result = shape;
  if (shape.has_triangles()) {
    result.scale_ = shape.scale_ * scale;
  } else if (scale != Vec3{1, 1, 1}) {
    SINEW_ASSIGN(result, with_scale_built_in(shape, scale));
  }
  SINEW_TRY(validate(result));
  return result;
}

}  // namespace sinew

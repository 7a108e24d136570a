#include "sinew/geometry/frustum.hpp"

#include <limits>

#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

constexpr float unit_tolerance = 1e-3F;

Result<void> check(const PerspectiveDef& def) {
  const Quat rotation = def.transform.rotation;
  if (!is_finite(def.transform) || abs(dot(rotation, rotation) - 1) > 2 * unit_tolerance) {
    return make_error(ErrorCode::invalid_argument, "a camera needs a finite position and a rotation of unit length");
  }
  if (!(def.field_of_view > 0 && def.field_of_view < pi)) {
    return make_error(ErrorCode::invalid_argument, "the field of view is ", def.field_of_view,
                      " radians, but must lie between 0 and pi");
  }
  if (!(def.aspect_ratio > 0 && is_finite(def.aspect_ratio))) {
    return make_error(ErrorCode::invalid_argument, "the aspect ratio is ", def.aspect_ratio, ", but must be positive");
  }
  if (!(def.near_distance >= 0 && def.near_distance < def.far_distance && is_finite(def.far_distance))) {
    return make_error(ErrorCode::invalid_argument, "the near and far distances are ", def.near_distance, " and ",
                      def.far_distance, ", but must be finite, with 0 <= near < far");
  }
  return {};
}

/// The points p with dot(inside, {p, 1}) >= 0. An endless projection's far plane has no normal, and holds them all.
Plane plane_of(Vec4 inside) {
  const Vec3 normal = normalize(-xyz(inside));
  if (normal == Vec3{} && inside.w > 0) return {y_axis, std::numeric_limits<float>::max()};
  return {normal, inside.w / length(xyz(inside))};
}

}  // namespace

Result<Frustum> make_frustum(const PerspectiveDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(check(def));
  const SinCos half = sin_cos(def.field_of_view / 2);
  const Vec3 right = normalize(Vec3{half.cos, 0, half.sin * def.aspect_ratio});
  Frustum frustum{{{{{-right.x, 0, right.z}, 0},
                    {right, 0},
                    {{0, -half.cos, half.sin}, 0},
                    {{0, half.cos, half.sin}, 0},
                    {z_axis, -def.near_distance},
                    {-z_axis, def.far_distance}}}};
  for (Plane& plane : frustum.planes) {
    plane.normal = rotate(normalize(def.transform.rotation), plane.normal);
    plane.offset += dot(plane.normal, def.transform.position);
  }
  SINEW_TRY(validate(frustum));
  return frustum;
}

// Gribb and Hartmann, "Fast extraction of viewing frustum planes from the world-view-projection matrix", 2001.
Result<Frustum> make_frustum(const Mat4& view_projection, ClipDepth depth) {
  const StandardFloatMode mode;
  if (!is_finite(view_projection)) return make_error(ErrorCode::invalid_argument, "the projection is not finite");
  const auto [x, y, z, w] = transpose(view_projection).columns;
  const Frustum frustum{{plane_of(w + x), plane_of(w - x), plane_of(w + y), plane_of(w - y),
                         plane_of(depth == ClipDepth::zero_to_one ? z : w + z), plane_of(w - z)}};
  if (!validate(frustum)) return make_error(ErrorCode::invalid_argument, "the projection shows nothing");
  return frustum;
}

Result<void> validate(const Frustum& frustum) {
  const StandardFloatMode mode;
  for (std::size_t side = 0; side < frustum.planes.size(); ++side) {
    const Plane& plane = frustum.planes[side];
    if (is_finite(plane.offset) && abs(length(plane.normal) - 1) <= unit_tolerance) continue;
    return make_error(ErrorCode::invalid_argument, "plane ", side,
                      " of the frustum needs a finite offset and a normal of unit length");
  }
  return {};
}

bool may_overlap(const Frustum& frustum, const Aabb& box) {
  const StandardFloatMode mode;
  for (const Plane& plane : frustum.planes) {
    const Vec3 least = min(plane.normal * box.lower, plane.normal * box.upper);
    if (least.x + least.y + least.z > plane.offset) return false;
  }
  return true;
}

}  // namespace sinew

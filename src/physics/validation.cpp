#include "physics/validation.hpp"

#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "geometry/inertia.hpp"
#include "physics/bodies.hpp"
#include "physics/limits.hpp"
#include "physics/materials.hpp"
#include "sinew/geometry/mass.hpp"
#include "spatial/index.hpp"

namespace sinew {
namespace {

constexpr int max_substeps = 64;
constexpr float max_gravity = 1e6F;
constexpr float max_gravity_scale = 1e3F;
constexpr float max_damping = 1e6F;
constexpr float min_mass = 1e-9F;
constexpr float max_mass = 1e15F;
constexpr float min_moment = 1e-18F;
constexpr float max_moment = 1e18F;

Result<void> check_count(std::string_view name, int value, int high) {
  if (value >= 1 && value <= high) return {};
  return make_error(ErrorCode::invalid_argument, name, " is ", value, ", but must be from 1 to ", high);
}

Result<void> check_inertia(const Mat3& inertia) {
  for (const Vec3 column : inertia.columns) SINEW_TRY(check_components("inertia", column, max_moment));
  const Vec3 moments = principal_axes(inertia).moments;
  const float largest = max_component(moments), slack = 1e-3F * largest;
  SINEW_TRY(check_range("least moment of inertia", min_component(moments), min_moment, max_moment));
  for (const Vec3 column : (inertia - transpose(inertia)).columns) {
    if (max_component(abs(column)) > slack)
      return make_error(ErrorCode::invalid_argument, "the inertia is not symmetric");
  }
  if (2 * largest <= moments.x + moments.y + moments.z + slack) return {};
  return make_error(ErrorCode::invalid_argument, "no solid has that inertia: its moment ", largest,
                    " is more than the sum of the other two");
}

}  // namespace

Result<void> check_range(std::string_view name, float value, float low, float high) {
  if (value >= low && value <= high) return {};
  return make_error(ErrorCode::invalid_argument, "the ", name, " is ", value, ", but must be from ", low, " to ", high);
}

Result<void> check_position(std::string_view name, Vec3 position) {
  return check_components(name, position, max_coordinate);
}

Result<void> check_velocity(std::string_view name, Vec3 velocity, BodyType type) {
  SINEW_TRY(check_components(name, velocity, max_speed));
  if (type != BodyType::static_body || velocity == Vec3{}) return {};
  return make_error(ErrorCode::invalid_argument, "a static body can have no ", name, "; make it kinematic");
}

Result<void> check_transform(const RigidTransform& transform) {
  SINEW_TRY(check_position("position", transform.position));
  return check_rotation("rotation", transform.rotation);
}

Result<void> check_gravity(Vec3 gravity) { return check_components("gravity", gravity, max_gravity); }

Result<void> check(BodyType type) {
  if (type <= BodyType::dynamic) return {};
  return make_error(ErrorCode::invalid_argument, "there is no body type ", static_cast<int>(type));
}

Result<void> check(const BodyResponse& response) {
  SINEW_TRY(check_range("linear damping", response.linear_damping, 0, max_damping));
  SINEW_TRY(check_range("angular damping", response.angular_damping, 0, max_damping));
  return check_range("gravity scale", response.gravity_scale, -max_gravity_scale, max_gravity_scale);
}

Result<void> check(const MassOverride& given) {
  if (given.mass) SINEW_TRY(check_range("mass in kilograms", *given.mass, min_mass, max_mass));
  if (given.center) SINEW_TRY(check_components("centre of mass", *given.center, max_shape_size));
  return given.inertia ? check_inertia(*given.inertia) : Result<void>();
}

Result<void> check(const WorldDef& def) {
  SINEW_TRY(validate(SpatialIndexDef{def.broad_phase}));
  SINEW_TRY(check_gravity(def.gravity));
  SINEW_TRY(check_range("sleep speed", def.sleep_speed, 0, max_speed));
  SINEW_TRY(check_range("least hit speed", def.min_hit_speed, 1e-3F, max_speed));
  if (def.overlap_removal > OverlapRemoval::nonlinear_projection) {
    return make_error(ErrorCode::invalid_argument, "there is no overlap removal ",
                      static_cast<int>(def.overlap_removal));
  }
  SINEW_TRY(check_count("substeps", def.substeps, max_substeps));
  return check_count("max_bodies", def.max_bodies, max_bodies_per_world);
}

Result<void> check(const BodyDef& def) {
  SINEW_TRY(check(def.type));
  SINEW_TRY(check(def.mass));
  SINEW_TRY(check_transform({def.position, def.rotation}));
  SINEW_TRY(check_velocity("linear velocity", def.linear_velocity, def.type));
  SINEW_TRY(check_velocity("angular velocity", def.angular_velocity, def.type));
  return check(response_of(def));
}

Result<void> check(const ShapeDef& def, BodyType type) {
  SINEW_TRY(validate(def.shape));
  SINEW_TRY(check_components("shape's offset", def.offset.position, max_shape_size));
  SINEW_TRY(check_rotation("shape's rotation", def.offset.rotation));
  SINEW_TRY(check(material_of(def)));
  if (!is_finite(def.density) || def.density < 0) {
    return make_error(ErrorCode::invalid_argument, "the density is ", def.density, ", but must be a positive number");
  }
  if (def.is_sensor && def.shape.has_triangles()) {
    return make_error(ErrorCode::invalid_argument, "a mesh or a height field has no inside, so it cannot be a sensor");
  }
  if (type != BodyType::dynamic) return {};
  if (!def.shape.is_convex()) {
    return make_error(ErrorCode::invalid_argument, def.shape.has_triangles() ? "a mesh or a height field" : "a plane",
                      " has no mass, so its body must be static or kinematic");
  }
  if (def.is_sensor) return {};
  SINEW_ASSIGN(const MassProperties solid, mass_properties(def.shape, def.density));
  return check_range("shape's mass in kilograms", solid.mass, min_mass, max_mass);
}

}  // namespace sinew

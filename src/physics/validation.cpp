#include "physics/validation.hpp"

#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "physics/limits.hpp"
#include "physics/materials.hpp"
#include "sinew/geometry/mass.hpp"
#include "spatial/index.hpp"

namespace sinew {
namespace {

constexpr int max_substeps = 64;
constexpr float max_gravity = 1e6F;
constexpr float max_damping = 1e6F;
constexpr float min_mass = 1e-9F;
constexpr float max_mass = 1e15F;

Result<void> check_count(std::string_view name, int value, int high) {
  if (value >= 1 && value <= high) return {};
  return make_error(ErrorCode::invalid_argument, name, " is ", value, ", but must be from 1 to ", high);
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

Result<void> check_damping(float linear, float angular) {
  SINEW_TRY(check_range("linear damping", linear, 0, max_damping));
  return check_range("angular damping", angular, 0, max_damping);
}

Result<void> check(const WorldDef& def) {
  SINEW_TRY(validate(SpatialIndexDef{def.broad_phase}));
  SINEW_TRY(check_components("gravity", def.gravity, max_gravity));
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
  if (def.type > BodyType::dynamic) {
    return make_error(ErrorCode::invalid_argument, "there is no body type ", static_cast<int>(def.type));
  }
  SINEW_TRY(check_transform({def.position, def.rotation}));
  SINEW_TRY(check_velocity("linear velocity", def.linear_velocity, def.type));
  SINEW_TRY(check_velocity("angular velocity", def.angular_velocity, def.type));
  return check_damping(def.linear_damping, def.angular_damping);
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

// How a body answers forces: its mass, its locks and its type.
#include "geometry/inertia.hpp"
#include "physics/bodies.hpp"

namespace sinew {
namespace {

/// A needle's smallest moment of inertia is raised to this share of its largest; rounding would swamp a smaller one.
constexpr float min_moment_ratio = 1e-4F;

Vec4 to_flags(const AxisFlags& axes) { return {axes.x ? 1.0F : 0.0F, axes.y ? 1.0F : 0.0F, axes.z ? 1.0F : 0.0F, 0}; }
bool is_any(const AxisFlags& axes) { return axes.x || axes.y || axes.z; }
bool is_any(const AxisLocks& locks) { return is_any(locks.linear) || is_any(locks.angular); }

Vec3 unlocked(Vec3 v, Vec4 locks) { return {locks.x > 0 ? 0 : v.x, locks.y > 0 ? 0 : v.y, locks.z > 0 ? 0 : v.z}; }

Vec3 reciprocal_or_zero(Vec3 v) { return min_component(v) > 1e-37F ? Vec3{1 / v.x, 1 / v.y, 1 / v.z} : Vec3{}; }

MassProperties overridden(MassProperties solid, const MassOverride& given) {
  if (given.mass && solid.mass > 0) solid.inertia = solid.inertia * (*given.mass / solid.mass);
  return {given.mass.value_or(solid.mass > 0 ? solid.mass : 1), given.center.value_or(solid.center),
          given.inertia.value_or(solid.inertia)};
}

}  // namespace

void Bodies::change(std::int32_t body, BodyType type, bool is_enabled) {
  if (is_awake(body)) stop_moving(body);
  bodies_[body].type = type;
  bodies_[body].is_enabled = is_enabled;
  if (is_enabled && type != BodyType::static_body) start_moving(body);
  for_each_collider(body, [&](std::int32_t index) { colliders_[index].is_dynamic = type == BodyType::dynamic; });
  rows_.solver[body] = {};
  rows_.unconstrained[body] = {};
  rows_.loads.reset(body);
  rows_.masses[body] = {};

  // The centre of mass may move on the body, and each point is to keep the velocity that it had.
  const Vec3 old_center = bodies_[body].mass_frame.position;
  update_mass(body);
  const Vec3 arm = rotate(transform(body).rotation, bodies_[body].mass_frame.position - old_center);
  const Vec3 angular = xyz(rows_.velocities[body].angular);
  set_velocity(body, xyz(rows_.velocities[body].linear) + cross(angular, arm), angular);
}

void Bodies::set_mass(std::int32_t body, const MassOverride& mass) {
  keep_mass_override(body, mass);
  update_mass(body);
}

void Bodies::set_response(std::int32_t body, const BodyResponse& response) {
  traits_[body].response = response;
  write_mass_row(body);
  set_velocity(body, xyz(rows_.velocities[body].linear), xyz(rows_.velocities[body].angular));
}

void Bodies::set_velocity(std::int32_t body, Vec3 linear, Vec3 angular) {
  const LockRow& locks = rows_.locks[body];
  rows_.velocities[body] = {to_vec4(unlocked(linear, locks.linear), 0), to_vec4(unlocked(angular, locks.angular), 0)};
  if (bodies_[body].type == BodyType::static_body) rows_.velocities[body] = {};
}

void Bodies::add_load(std::int32_t body, Vec3 force, Vec3 torque) {
  LoadRow& load = rows_.loads.edit(body);
  load = {load.force + to_vec4(force, 0), load.torque + to_vec4(torque, 0)};
  rows_.masses[body].damping.z = 1;
}

VelocityRow Bodies::velocity_after(std::int32_t body, Vec3 impulse, Vec3 angular_impulse) const {
  const Vec3 linear = unlocked(impulse * rows_.masses[body].inverse_moments.w, rows_.locks[body].linear);
  const Vec3 angular = inverse_inertia(body, rows_.poses[body].rotation) * angular_impulse;
  return {rows_.velocities[body].linear + to_vec4(linear, 0), rows_.velocities[body].angular + to_vec4(angular, 0)};
}

// A lock answers a torque with whatever torque about its own axis stops the turn about it: a Schur complement.
Mat3 Bodies::inverse_inertia(std::int32_t body, Quat rotation) const {
  const Mat3 axes = to_mat3(rotation);
  Mat3 result = axes * diagonal(xyz(rows_.masses[body].inverse_moments)) * transpose(axes);
  const Vec4 locks = rows_.locks[body].angular;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 answer = result.columns[axis];
    if (xyz(locks)[axis] == 0 || answer[axis] <= 0) continue;
    for (Vec3& column : result.columns) column -= answer * (column[axis] / answer[axis]);
  }
  for (Vec3& column : result.columns) column = unlocked(column, locks);
  return result;
}

Vec3 Bodies::spin_momentum(std::int32_t body) const {
  const Quat rotation = rows_.poses[body].rotation;
  return rotate(rotation, rotate(inverse(rotation), xyz(rows_.velocities[body].angular)) * traits_[body].moments);
}

void Bodies::update_mass(std::int32_t body) {
  MassProperties solid;
  if (bodies_[body].type == BodyType::dynamic) {
    for_each_collider(body, [&](std::int32_t index) {
      const Collider& collider = colliders_[index];
      if (collider.is_sensor) return;
      solid = combine(solid, *mass_properties(collider.shape, collider.density), offset(index));
    });
    solid = overridden(solid, mass_override(body));
  }
  const PrincipalAxes axes = principal_axes(solid.inertia);
  const float least = min_moment_ratio * max_component(axes.moments);
  bodies_[body].mass = solid.mass;
  traits_[body].moments = max(axes.moments, {least, least, least});
  write_mass_row(body);

  if (const RigidTransform frame{solid.center, axes.rotation}; frame != bodies_[body].mass_frame) {
    const RigidTransform origin = transform(body);
    bodies_[body].mass_frame = frame;
    set_transform(body, origin);
  }
  for_each_collider(body, [&](std::int32_t index) { place_collider(index); });
}

void Bodies::write_mass_row(std::int32_t body) {
  const BodyResponse& response = traits_[body].response;
  const bool is_dynamic = bodies_[body].type == BodyType::dynamic;
  set_lock_row(body, is_dynamic ? response.locks : AxisLocks{});
  if (!is_dynamic || !bodies_[body].is_enabled) return;

  // Euler's equations are those of a free body. A lock takes up the torque that they stand for.
  const Vec3 i = traits_[body].moments, inverse = reciprocal_or_zero(i);
  const bool precesses = response.is_gyroscopic && !is_any(response.locks.angular);
  MassRow& row = rows_.masses[body];
  row.inverse_moments = to_vec4(inverse, 1 / bodies_[body].mass);
  // No solid's factors are over 1, but moments from a damaged snapshot may be those of none.
  const Vec3 factors = Vec3{i.y - i.z, i.z - i.x, i.x - i.y} * inverse, most{2, 2, 2};
  row.gyroscopic = to_vec4(precesses ? min(max(factors, -most), most) : Vec3{}, response.gravity_scale);
  row.damping.x = response.linear_damping;
  row.damping.y = response.angular_damping;
}

void Bodies::set_lock_row(std::int32_t body, const AxisLocks& locks) {
  const LockRow& row = rows_.locks[body];
  rows_.locked_count += (is_any(locks) ? 1 : 0) - (row.linear != Vec4{} || row.angular != Vec4{} ? 1 : 0);
  rows_.locks.reset(body);
  if (is_any(locks)) rows_.locks.edit(body) = {to_flags(locks.linear), to_flags(locks.angular)};
}

}  // namespace sinew

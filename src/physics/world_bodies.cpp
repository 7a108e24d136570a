// The functions of World that push a body, or change how it answers.
#include "collision/query_checks.hpp"
#include "core/float_mode.hpp"
#include "physics/lookup.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

constexpr float max_push = 1e18F;

/// A force and a torque, or an impulse and an angular impulse, at the centre of mass.
struct Push {
  std::int32_t body = none;  ///< None if it can have no effect.
  Vec3 linear, angular;
};

/// `name` is that of whichever of `linear` and `angular` the caller gave.
Result<Push> checked_push(const Simulation& simulation, BodyId body, std::string_view name, Vec3 linear, Vec3 angular,
                          std::optional<Vec3> point = std::nullopt) {
  SINEW_ASSIGN(const std::int32_t index, find(simulation, body));
  SINEW_TRY(check_components(name, linear, max_push));
  SINEW_TRY(check_components(name, angular, max_push));
  if (point) SINEW_TRY(check_position("point", *point));
  const Bodies& bodies = simulation.bodies();
  const bool is_movable = bodies[index].type == BodyType::dynamic && bodies[index].is_enabled;
  if (!is_movable || (linear == Vec3{} && angular == Vec3{})) return Push{};
  return Push{index, linear, point ? cross(*point - bodies.pose(index).position, linear) : angular};
}

Result<void> load(Simulation& simulation, const Result<Push>& push) {
  if (!push) return push.error();
  if (push->body == none) return {};
  simulation.wake(push->body);
  simulation.bodies().add_load(push->body, push->linear, push->angular);
  return {};
}

Result<void> strike(Simulation& simulation, const Result<Push>& push) {
  if (!push) return push.error();
  if (push->body == none) return {};
  const VelocityRow after = simulation.bodies().velocity_after(push->body, push->linear, push->angular);
  SINEW_TRY(check_velocity("linear velocity after the impulse", xyz(after.linear), BodyType::dynamic));
  SINEW_TRY(check_velocity("angular velocity after the impulse", xyz(after.angular), BodyType::dynamic));
  simulation.wake(push->body);
  simulation.bodies().set_velocity(push->body, xyz(after.linear), xyz(after.angular));
  return {};
}

/// The body sleeps on if `edit` changes nothing.
template <class Edit>
Result<void> edit_response(Simulation& simulation, BodyId body, const Edit& edit) {
  SINEW_ASSIGN(const std::int32_t index, find(simulation, body));
  const StandardFloatMode mode;
  BodyResponse response = simulation.bodies().traits(index).response;
  edit(response);
  SINEW_TRY(check(response));
  if (response == simulation.bodies().traits(index).response) return {};
  simulation.wake(index);
  simulation.bodies().set_response(index, response);
  return {};
}

}  // namespace

Result<void> World::apply_force(BodyId body, Vec3 force) {
  const StandardFloatMode mode;
  return load(*state_, checked_push(*state_, body, "force", force, {}));
}

Result<void> World::apply_force(BodyId body, Vec3 force, Vec3 point) {
  const StandardFloatMode mode;
  return load(*state_, checked_push(*state_, body, "force", force, {}, point));
}

Result<void> World::apply_torque(BodyId body, Vec3 torque) {
  const StandardFloatMode mode;
  return load(*state_, checked_push(*state_, body, "torque", {}, torque));
}

Result<void> World::apply_impulse(BodyId body, Vec3 impulse) {
  const StandardFloatMode mode;
  return strike(*state_, checked_push(*state_, body, "impulse", impulse, {}));
}

Result<void> World::apply_impulse(BodyId body, Vec3 impulse, Vec3 point) {
  const StandardFloatMode mode;
  return strike(*state_, checked_push(*state_, body, "impulse", impulse, {}, point));
}

Result<void> World::apply_angular_impulse(BodyId body, Vec3 impulse) {
  const StandardFloatMode mode;
  return strike(*state_, checked_push(*state_, body, "angular impulse", {}, impulse));
}

Result<Vec3> World::point_velocity(BodyId body, Vec3 point) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  SINEW_TRY(check_position("point", point));
  const VelocityRow& velocity = state_->bodies().rows().velocities[index];
  return xyz(velocity.linear) + cross(xyz(velocity.angular), point - state_->bodies().pose(index).position);
}

Vec3 World::gravity() const { return state_->def().gravity; }

Result<void> World::set_gravity(Vec3 gravity) {
  const StandardFloatMode mode;
  SINEW_TRY(check_gravity(gravity));
  state_->set_gravity(gravity);
  return {};
}

Result<void> World::set_damping(BodyId body, float linear, float angular) {
  return edit_response(*state_, body, [&](BodyResponse& response) {
    response.linear_damping = linear;
    response.angular_damping = angular;
  });
}

Result<void> World::set_gravity_scale(BodyId body, float scale) {
  return edit_response(*state_, body, [&](BodyResponse& response) { response.gravity_scale = scale; });
}

Result<void> World::set_locks(BodyId body, const AxisLocks& locks) {
  return edit_response(*state_, body, [&](BodyResponse& response) { response.locks = locks; });
}

Result<void> World::set_gyroscopic(BodyId body, bool is_gyroscopic) {
  return edit_response(*state_, body, [&](BodyResponse& response) { response.is_gyroscopic = is_gyroscopic; });
}

Result<float> World::mass(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  return state_->bodies()[index].mass;
}

Result<MassProperties> World::mass_properties(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  const Body& own = state_->bodies()[index];
  const Mat3 axes = to_mat3(own.mass_frame.rotation);
  return MassProperties{own.mass, own.mass_frame.position,
                        axes * diagonal(state_->bodies().traits(index).moments) * transpose(axes)};
}

Result<void> World::set_mass(BodyId body, const MassOverride& mass) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  SINEW_TRY(check(mass));
  state_->set_mass(index, mass);
  return {};
}

Result<void> World::set_type(BodyId body, BodyType type) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  SINEW_TRY(check(type));
  const Bodies& bodies = state_->bodies();
  Result<void> suits;
  bodies.for_each_collider(index, [&](std::int32_t collider) {
    if (suits) suits = check(*shape_def(bodies.colliders().id_at(collider)), type);
  });
  if (!suits) return suits;
  state_->change_body(index, type, bodies[index].is_enabled);
  return {};
}

Result<void> World::set_enabled(BodyId body, bool is_enabled) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  state_->change_body(index, state_->bodies()[index].type, is_enabled);
  return {};
}

Result<BodyDef> World::body_def(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  const Bodies& bodies = state_->bodies();
  const RigidTransform place = bodies.transform(index);
  const BodyResponse& response = bodies.traits(index).response;
  return BodyDef{.type = bodies[index].type,
                 .position = place.position,
                 .rotation = place.rotation,
                 .linear_velocity = xyz(bodies.rows().velocities[index].linear),
                 .angular_velocity = xyz(bodies.rows().velocities[index].angular),
                 .linear_damping = response.linear_damping,
                 .angular_damping = response.angular_damping,
                 .gravity_scale = response.gravity_scale,
                 .mass = bodies.mass_override(index),
                 .locks = response.locks,
                 .is_gyroscopic = response.is_gyroscopic,
                 .is_enabled = bodies[index].is_enabled,
                 .can_sleep = state_->sleep().can_sleep(index),
                 .is_continuous = bodies[index].is_continuous,
                 .user_value = bodies[index].user_value};
}

}  // namespace sinew

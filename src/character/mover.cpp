#include "sinew/character/mover.hpp"

#include <utility>

#include "character/mover_checks.hpp"
#include "character/mover_step.hpp"
#include "collision/query_checks.hpp"
#include "core/float_mode.hpp"
#include "physics/lookup.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

/// The world takes a shorter step as none.
constexpr float min_step = 1e-6F;

Result<void> check_body(const World& world, BodyId body, ShapeId shape) {
  if (!world.contains(body) || !world.contains(shape) || *world.body_of(shape) != body) {
    return make_error(ErrorCode::stale_id, "the mover's body or its capsule was destroyed, or is in another world");
  }
  if (simulation_of(world).bodies()[static_cast<std::int32_t>(body.index)].type == BodyType::dynamic) return {};
  return make_error(ErrorCode::invalid_argument,
                    "a mover's body must stay dynamic; disable it to switch the mover off");
}

}  // namespace

Result<void> check(const MoverDef& def) {
  SINEW_TRY(check_position("mover's position", def.position));
  SINEW_TRY(check_range("mover's heading", def.heading, -1e6F, 1e6F));
  SINEW_TRY(check_range("mover's radius", def.radius, 0.01F, 1000));
  SINEW_TRY(check_range("mover's height", def.height, 2 * def.radius, 10'000));
  SINEW_TRY(check_range("mover's mass", def.mass, 1e-3F, 1e9F));
  SINEW_TRY(check_range("mover's max_slope", def.max_slope, 0, 1.5F));
  SINEW_TRY(check_range("mover's step_height", def.step_height, 0, 10'000));
  SINEW_TRY(check_range("mover's snap_distance", def.snap_distance, 0, 10'000));
  SINEW_TRY(check_range("mover's acceleration", def.acceleration, 0, 1e9F));
  SINEW_TRY(check_range("mover's air_acceleration", def.air_acceleration, 0, 1e9F));
  SINEW_TRY(check_range("mover's turn_speed", def.turn_speed, 0, 1e9F));
  SINEW_TRY(check_range("mover's push_force", def.push_force, 0, 1e15F));
  SINEW_TRY(check_range("mover's gravity_scale", def.gravity_scale, 0, 1000));
  return check_range("mover's jump_grace", def.jump_grace, 0, 10);
}

Result<Mover> Mover::create(World& world, const MoverDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(check(def));
  Mover mover;
  mover.def_ = def;
  mover.heading_ = wrap_angle(def.heading);
  SINEW_ASSIGN(mover.body_, world.create_body({.position = def.position,
                                               .rotation = to_quat(AxisAngle{y_axis, mover.heading_}),
                                               .gravity_scale = 0,
                                               .mass = {.mass = def.mass},
                                               .locks = lock_rotation,
                                               .is_gyroscopic = false,
                                               .user_value = def.user_value}));
  mover.shape_ = *world.create_shape(mover.body_, {.shape = Capsule{def.radius, def.height / 2 - def.radius},
                                                   .offset = {y_axis * (def.height / 2)},
                                                   .group = def.group,
                                                   .layers = def.layers,
                                                   .mask = def.mask,
                                                   .user_value = def.user_value});
  mover.place_ = *world.transform(mover.body_);
  simulation_of(world).bodies().set_kinship(static_cast<std::int32_t>(mover.body_.index), {.is_mover = true});
  return mover;
}

Result<void> Mover::set_input(const MoverInput& input) {
  const StandardFloatMode mode;
  SINEW_TRY(check_components("mover's velocity", input.velocity, max_mover_speed));
  SINEW_TRY(check_range("mover's heading", input.heading.value_or(0), -1e6F, 1e6F));
  input_ = input;
  if (input.heading && abs(*input.heading) > pi) input_.heading = wrap_angle(*input.heading);
  return {};
}

Result<void> Mover::add_root_motion(const RootMotion& motion) {
  const StandardFloatMode mode;
  SINEW_TRY(check_range("root motion's yaw", motion.yaw, -1e6F, 1e6F));
  const RootMotion sum = followed_by(root_motion_.value_or(RootMotion{}), motion);
  SINEW_TRY(check_components("root motion's translation", sum.translation, max_mover_speed));
  root_motion_ = sum;
  return {};
}

Result<void> Mover::jump(float speed) {
  SINEW_TRY(check_range("jump's speed", speed, 0, max_mover_speed));
  jump_speed_ = speed;
  jump_patience_ = def_.jump_grace;
  return {};
}

Result<void> Mover::before_step(World& world, float dt) {
  const StandardFloatMode mode;
  SINEW_TRY(check_body(world, body_, shape_));
  SINEW_TRY(check_range("step's length in seconds", dt, 0, 1));
  if (dt >= min_step) MoverStep(*this, world).before(dt);
  return {};
}

Result<void> Mover::after_step(World& world) {
  const StandardFloatMode mode;
  SINEW_TRY(check_body(world, body_, shape_));
  MoverStep(*this, world).after();
  return {};
}

Result<void> step_with_movers(World& world, std::span<Mover> movers, float dt) {
  SINEW_TRY(check_range("step's length in seconds", dt, 0, 1));
  for (const Mover& mover : movers) SINEW_TRY(check_body(world, mover.body(), mover.shape()));
  for (Mover& mover : movers) SINEW_TRY(mover.before_step(world, dt));
  SINEW_TRY(world.step(dt));
  for (Mover& mover : movers) SINEW_TRY(mover.after_step(world));
  return {};
}

Result<void> set_carried(World& world, std::span<const BodyId> bodies, bool is_carried) {
  Simulation& simulation = simulation_of(world);
  for (const BodyId body : bodies) SINEW_TRY(find(simulation, body));
  for (const BodyId body : bodies) {
    const auto index = static_cast<std::int32_t>(body.index);
    Kinship kinship = simulation.bodies().kinship(index);
    if (std::exchange(kinship.is_carried, is_carried) == is_carried) continue;
    simulation.bodies().set_kinship(index, kinship);
    SINEW_TRY(world.refilter(body));
  }
  return {};
}

}  // namespace sinew

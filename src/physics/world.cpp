#include "sinew/physics/world.hpp"

#include <algorithm>

#include "core/float_mode.hpp"
#include "physics/debug_drawing.hpp"
#include "physics/lookup.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

/// The shape keeps its contacts if this changes nothing.
void change_filter(Simulation& simulation, std::int32_t index, LayerBits layers, LayerBits mask, std::uint32_t group) {
  const Collider& collider = simulation.bodies().colliders()[index];
  if (collider.layers == layers && collider.mask == mask && collider.group == group) return;
  const StandardFloatMode mode;
  simulation.bodies().set_filter(index, layers, mask, group);
  simulation.refilter(index);
}

}  // namespace

void World::StateDeleter::operator()(State* state) const {
  std::pmr::polymorphic_allocator<>(state->def().allocator).delete_object(state);
}

Result<World> World::create(const WorldDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(check(def));
  WorldDef complete = def;
  complete.allocator = allocator_or_default(def.allocator);
  return World(std::pmr::polymorphic_allocator<>(complete.allocator).new_object<State>(complete));
}

Simulation& simulation_of(const World& world) { return *world.state_; }

World::World(State* state) : state_(state) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<BodyId> World::create_body(const BodyDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(check(def));
  if (counts().bodies >= state_->def().max_bodies) {
    return make_error(ErrorCode::limit_exceeded, "the world already holds its limit of ", state_->def().max_bodies,
                      " bodies");
  }
  return state_->add_body(def);
}

Result<BodyId> World::create_body(const BodyDef& def, const ShapeDef& shape) {
  const StandardFloatMode mode;
  SINEW_TRY(check(shape, def.type));
  SINEW_ASSIGN(const BodyId body, create_body(def));
  state_->add_collider(static_cast<std::int32_t>(body.index), shape);
  return body;
}

Result<void> World::destroy_body(BodyId body) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  state_->remove_body(index);
  return {};
}

Result<ShapeId> World::create_shape(BodyId body, const ShapeDef& def) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  SINEW_TRY(check(def, state_->bodies()[index].type));
  return state_->add_collider(index, def);
}

Result<void> World::destroy_shape(ShapeId shape) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  const StandardFloatMode mode;
  state_->remove_collider(index);
  return {};
}

Result<std::vector<ShapeId>> World::shapes_of(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const Bodies& bodies = state_->bodies();
  std::vector<ShapeId> shapes;
  bodies.for_each_collider(index, [&](std::int32_t collider) { shapes.push_back(bodies.colliders().id_at(collider)); });
  std::reverse(shapes.begin(), shapes.end());
  return shapes;
}

Result<BodyId> World::body_of(ShapeId shape) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  return state_->bodies().ids().id_at(state_->bodies().colliders()[index].body);
}

Result<ShapeDef> World::shape_def(ShapeId shape) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  return state_->bodies().def_of_collider(index);
}

Result<void> World::set_layers(ShapeId shape, LayerBits layers, LayerBits mask) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  change_filter(*state_, index, layers, mask, state_->bodies().colliders()[index].group);
  return {};
}

Result<void> World::set_group(ShapeId shape, std::uint32_t group) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  const Collider& collider = state_->bodies().colliders()[index];
  change_filter(*state_, index, collider.layers, collider.mask, group);
  return {};
}

Result<void> World::refilter(BodyId body) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  state_->bodies().for_each_collider(index, [&](std::int32_t collider) { state_->refilter(collider); });
  return {};
}

Result<std::uint64_t> World::user_value(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  return state_->bodies()[index].user_value;
}

Result<void> World::set_user_value(BodyId body, std::uint64_t value) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  state_->bodies().set_body_value(index, value);
  return {};
}

Result<std::uint64_t> World::user_value(ShapeId shape) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  return state_->bodies().colliders()[index].user_value;
}

Result<void> World::set_user_value(ShapeId shape, std::uint64_t value) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  state_->bodies().set_collider_value(index, value);
  return {};
}

bool World::contains(BodyId body) const { return state_->bodies().ids().contains(body); }
bool World::contains(ShapeId shape) const { return state_->bodies().colliders().contains(shape); }
bool World::contains(JointId joint) const { return state_->joints().ids().contains(joint); }

Result<RigidTransform> World::transform(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  return state_->bodies().transform(index);
}

Result<void> World::set_transform(BodyId body, const RigidTransform& transform) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  SINEW_TRY(check_transform(transform));
  state_->set_transform(index, transform);
  return {};
}

Result<Vec3> World::linear_velocity(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  return xyz(state_->bodies().rows().velocities[index].linear);
}

Result<void> World::set_linear_velocity(BodyId body, Vec3 velocity) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  SINEW_TRY(check_velocity("linear velocity", velocity, state_->bodies()[index].type));
  if (velocity != Vec3{}) state_->wake(index);
  state_->bodies().set_velocity(index, velocity, xyz(state_->bodies().rows().velocities[index].angular));
  return {};
}

Result<Vec3> World::angular_velocity(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  return xyz(state_->bodies().rows().velocities[index].angular);
}

Result<void> World::set_angular_velocity(BodyId body, Vec3 velocity) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  SINEW_TRY(check_velocity("angular velocity", velocity, state_->bodies()[index].type));
  if (velocity != Vec3{}) state_->wake(index);
  state_->bodies().set_velocity(index, xyz(state_->bodies().rows().velocities[index].linear), velocity);
  return {};
}

Result<void> World::move_kinematic(BodyId body, const RigidTransform& target, float duration) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  if (state_->bodies()[index].type != BodyType::kinematic) {
    return make_error(ErrorCode::invalid_argument, "body ", index, " is not kinematic");
  }
  SINEW_TRY(check_transform(target));
  SINEW_TRY(check_range("duration", duration, 1e-6F, 1e6F));

  const RigidTransform now = state_->bodies().pose(index);
  const Vec3 linear = (target.position - now.position) / duration;
  const Vec3 angular = to_rotation_vector(normalize(target.rotation) * inverse(now.rotation)) / duration;
  SINEW_TRY(check_velocity("linear velocity that reaches the target", linear, BodyType::kinematic));
  SINEW_TRY(check_velocity("angular velocity that reaches the target", angular, BodyType::kinematic));
  if (linear != Vec3{} || angular != Vec3{}) state_->wake(index);
  state_->bodies().rows().velocities[index] = {to_vec4(linear, 0), to_vec4(angular, 0)};
  return {};
}

Result<bool> World::is_asleep(BodyId body) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  return state_->bodies().is_asleep(index);
}

Result<void> World::wake(BodyId body) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  state_->sleep().wake_around(index);
  return {};
}

Result<void> World::set_can_sleep(BodyId body, bool can_sleep) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  state_->sleep().set_can_sleep(index, can_sleep);
  return {};
}

Result<void> World::step(float dt) {
  const StandardFloatMode mode;
  SINEW_TRY(check_range("step's length in seconds", dt, 0, 1));
  state_->step(dt);
  return {};
}

Result<void> World::contacts_of(BodyId body, std::vector<Contact>& contacts) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, body));
  const StandardFloatMode mode;
  contacts.clear();
  state_->contact_reader().read(index, contacts);
  return {};
}

WorldQueries World::queries() const { return WorldQueries(*state_); }

Events World::events() const { return state_->events(); }

void World::draw(DebugDraw& drawer) const {
  const StandardFloatMode mode;
  draw_simulation(*state_, drawer);
}

WorldCounts World::counts() const {
  return {.bodies = static_cast<int>(state_->bodies().ids().size()) - (contains(state_->joints().ground()) ? 1 : 0),
          .shapes = static_cast<int>(state_->bodies().colliders().size()),
          .joints = static_cast<int>(state_->joints().ids().size()),
          .contacts = state_->contact_count(),
          .sleeping_bodies = state_->bodies().sleeping_count()};
}

StepTimes World::last_step_times() const { return state_->last_step_times(); }

}  // namespace sinew

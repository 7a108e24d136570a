#include "lua/api.hpp"

namespace sinew::lua {

SINEW_LUA_TYPE(BodyId, id_type("Body", world_contains<BodyId>))
SINEW_LUA_TYPE(ShapeId, id_type("BodyShape", world_contains<ShapeId>))
SINEW_LUA_CHOICE(BodyType, "static", "kinematic", "dynamic")
SINEW_LUA_CHOICE(CombineRule, "standard", "geometric_mean", "mean", "minimum", "product", "maximum")
SINEW_LUA_RECORD(MassOverride, it.mass, it.center)
SINEW_LUA_RECORD(AxisFlags, it.x, it.y, it.z)
SINEW_LUA_RECORD(AxisLocks, it.linear, it.angular)
SINEW_LUA_RECORD(BodyDef, it.type, it.position, it.rotation, it.linear_velocity, it.angular_velocity, it.linear_damping,
                 it.angular_damping, it.gravity_scale, it.mass, it.locks, it.is_gyroscopic, it.is_enabled, it.can_sleep,
                 it.is_continuous, it.user_value)
SINEW_LUA_RECORD(ShapeDef, it.shape, it.offset, it.density, it.friction, it.restitution, it.rolling_friction,
                 it.friction_rule, it.restitution_rule, it.group, it.layers, it.mask, it.is_sensor, it.user_value)
SINEW_LUA_RECORD(SurfaceMaterial, it.friction, it.restitution, it.rolling_friction, it.friction_rule,
                 it.restitution_rule)
SINEW_LUA_RECORD(ShapeRef, it.shape, it.body, it.shape_value, it.body_value)

namespace {

Result<BodyId> create_body(Call& call, const BodyDef& def, const std::optional<ShapeDef>& shape) {
  return shape ? world_of(call).create_body(def, *shape) : world_of(call).create_body(def);
}

template <auto part>
auto part_of_transform(Call& call, BodyId body) {
  return (*world_of(call).transform(body)).*part;
}

Result<void> apply_body_force(Call& call, BodyId body, Vec3 force, std::optional<Vec3> point) {
  return point ? world_of(call).apply_force(body, force, *point) : world_of(call).apply_force(body, force);
}

Result<void> apply_body_impulse(Call& call, BodyId body, Vec3 impulse, std::optional<Vec3> point) {
  return point ? world_of(call).apply_impulse(body, impulse, *point) : world_of(call).apply_impulse(body, impulse);
}

template <class Id>
void add_user_value(Api& api) {
  api.add<Id>({
      {"user_value()", "The script's own integer, which snapshots keep and events hand back.",
       [](Call& call, Id id) { return world_of(call).user_value(id); }},
      {"set_user_value(value)", "Any integer.",
       [](Call& call, Id id, std::uint64_t value) { return world_of(call).set_user_value(id, value); }},
  });
}

}  // namespace

void add_bodies(Api& api) {
  api.add<WorldRef>({{"create_body(def?, shape?)", "A rigid body, with its first shape.", create_body}});
  api.add<BodyId>({
      {"destroy()", "Its shapes and joints go too.", direct<&World::destroy_body>},
      {"def()", "What would make it as it is now.", direct<&World::body_def>},
      {"create_shape(def)", "Gives it another.", direct<&World::create_shape>},
      {"shapes()", "Oldest first.", direct<&World::shapes_of>},
      {"position()", "Of its origin.", part_of_transform<&RigidTransform::position>},
      {"rotation()", "From its space to the world's.", part_of_transform<&RigidTransform::rotation>},
      {"transform()", "Both of those.", direct<&World::transform>},
      {"set_transform(transform)", "Puts it there at once.", direct<&World::set_transform>},
      {"move_kinematic(target, duration)", "Gives it the velocities that take it there.",
       direct<&World::move_kinematic>},
      {"linear_velocity()", "In m/s.", direct<&World::linear_velocity>},
      {"set_linear_velocity(velocity)", "In m/s.", direct<&World::set_linear_velocity>},
      {"angular_velocity()", "In rad/s.", direct<&World::angular_velocity>},
      {"set_angular_velocity(velocity)", "In rad/s.", direct<&World::set_angular_velocity>},
      {"point_velocity(point)", "Of the part of it that is at this point of the world.",
       direct<&World::point_velocity>},
      {"apply_force(force, point?)", "Throughout the next tick.", apply_body_force},
      {"apply_torque(torque)", "Throughout the next tick.", direct<&World::apply_torque>},
      {"apply_impulse(impulse, point?)", "At once.", apply_body_impulse},
      {"apply_angular_impulse(impulse)", "At once.", direct<&World::apply_angular_impulse>},
      {"mass()", "In kg. Zero unless it is dynamic.", direct<&World::mass>},
      {"set_mass(override?)", "With none, goes back to what its shapes give.", direct<&World::set_mass>},
      {"set_type(body_type)", "It keeps its joints.", direct<&World::set_type>},
      {"set_enabled(is_enabled)", "If not, nothing touches or finds it.", direct<&World::set_enabled>},
      {"set_damping(linear, angular)", "In 1/s.", direct<&World::set_damping>},
      {"set_gravity_scale(scale)", "Multiplies the world's gravity.", direct<&World::set_gravity_scale>},
      {"set_locks(locks)", "The world's axes on which it cannot move or turn.", direct<&World::set_locks>},
      {"set_gyroscopic(is_gyroscopic)", "If not, it keeps its angular velocity and not its angular momentum.",
       direct<&World::set_gyroscopic>},
      {"set_continuous(is_continuous)", "Keeps it from passing through moving bodies.", direct<&World::set_continuous>},
      {"is_asleep()", "A sleeping body costs nothing.", direct<&World::is_asleep>},
      {"wake()", "With all that rests on it.", direct<&World::wake>},
      {"set_can_sleep(can_sleep)", "If not, nor can what it touches.", direct<&World::set_can_sleep>},
  });
  add_user_value<BodyId>(api);
  api.add<ShapeId>({
      {"body", "The one that has it.", direct<&World::body_of>},
      {"destroy()", "Takes it off its body.", direct<&World::destroy_shape>},
      {"def()", "What it was made from, with any changes since.", direct<&World::shape_def>},
      {"set_material(material)", "Fields that are left out go back to their defaults.", direct<&World::set_material>},
      {"set_layers(layers, mask)", "Sets of 64 bits; -1 is all.", direct<&World::set_layers>},
      {"set_group(group)", "Shapes that share one other than zero never collide.", direct<&World::set_group>},
  });
  add_user_value<ShapeId>(api);
}

}  // namespace sinew::lua

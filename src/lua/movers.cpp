#include "lua/api.hpp"

namespace sinew::lua {
namespace {

// A Ref to a mover has its instance's id.
bool mover_exists(Session& session, const Held& mover) { return session.scene->mover(mover.id_as<InstanceId>()).ok(); }

Result<Ref<Mover>> create_mover(Call& call, InstanceId instance, const MoverDef& def) {
  SINEW_TRY(scene_of(call).create_mover(instance, def));
  return Ref<Mover>{{.id = id_bits(instance)}};
}

std::optional<Ref<Mover>> mover_if_any(Call& call, InstanceId instance) {
  const Ref<Mover> mover{{.id = id_bits(instance)}};
  return mover_exists(call.session(), mover) ? std::optional(mover) : std::nullopt;
}

}  // namespace

SINEW_LUA_TYPE(Ref<Mover>, world_object_type("Mover", mover_exists))
SINEW_LUA_RECORD(MoverDef, it.radius, it.height, it.mass, it.max_slope, it.step_height, it.snap_distance,
                 it.acceleration, it.air_acceleration, it.turn_speed, it.push_force, it.gravity_scale, it.jump_grace,
                 it.group, it.layers, it.mask, it.user_value)
SINEW_LUA_RECORD(MoverInput, it.velocity, it.heading, it.is_flying)
SINEW_LUA_RECORD(MoverGround, it.shape, it.body, it.shape_value, it.body_value, it.point, it.normal, it.velocity)

Mover& receiver(Call& call, Tag<Mover> /*tag*/) { return **scene_of(call).mover(call.self().id_as<InstanceId>()); }

void add_movers(Api& api) {
  api.add<InstanceId>({
      {"create_mover(def?)", "A capsule that walks from where the root stands, and carries it.", create_mover},
      {"mover", "If it has one.", mover_if_any},
  });
  api.add<Ref<Mover>>({
      {"body", "Move it to teleport the mover, and destroy it to end the mover.", direct<&Mover::body>},
      {"set_input(input)", "It holds until it is set again.", direct<&Mover::set_input>},
      {"jump(speed)", "In m/s, as soon as it is on the ground.", direct<&Mover::jump>},
      {"position()", "Of the feet.", direct<&Mover::position>},
      {"heading()", "Radians about +Y. At zero it faces +Z.", direct<&Mover::heading>},
      {"velocity()", "How fast it really went.", direct<&Mover::velocity>},
      {"ground()", "Nil in the air, and on a slope that is too steep.", direct<&Mover::ground>},
      {"is_crushed()", "Whether static and kinematic shapes left it no room.", direct<&Mover::is_crushed>},
  });
}

}  // namespace sinew::lua

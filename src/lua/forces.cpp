#include <lua.hpp>

#include "lua/api.hpp"

namespace sinew::lua {

/// A point of a body, in its space; or with no body, a fixed point of the world.
struct ForcePoint {
  BodyId body;
  Vec3 point;
};
SINEW_LUA_RECORD(ForcePoint, it.body, it.point)

namespace {

Result<void> read_force_target(const Type& type, Call& call, int index, void* value) {
  auto& target = *static_cast<ForceTarget*>(value);
  const Handle* handle = handle_at(call.lua(), index);
  if (handle != nullptr && (handle->type == type_for<BodyId>() || handle->type == type_for<ParticleId>())) {
    SINEW_TRY(read_handle(*handle->type, call, index));
    target = handle->type == type_for<BodyId>() ? ForceTarget(handle->id_as<BodyId>()) : handle->id_as<ParticleId>();
  } else if (lua_istable(call.lua(), index)) {
    ForcePoint place;
    SINEW_TRY(read_record(*type.element, call, index, &place));
    target = place.body ? ForceTarget(place.body, place.point) : ForceTarget::anchor(place.point);
  } else if (lua_type(call.lua(), index) == LUA_TSTRING && call.string_at(index) == "everything") {
    target = ForceTarget::everything();
  } else {
    return unexpected_value(call, index, "Body, Particle, \"everything\" or {body = ..., point = ...}");
  }
  return {};
}

bool force_exists(Session& session, const Held& force) {
  return session.scene->world().forces().contains(force.id_as<ForceId>());
}

}  // namespace

SINEW_LUA_TYPE(ForceId, id_type("Force", force_exists))
SINEW_LUA_TYPE(ForceTarget, {.name = "sinew.Body|sinew.Particle|sinew.ForcePoint|\"everything\"",
                             .read = read_force_target,
                             .element = type_for<ForcePoint>()})
SINEW_LUA_RECORD(GravityDef, it.target, it.acceleration)
SINEW_LUA_RECORD(DragDef, it.target, it.linear, it.quadratic, it.wind)
SINEW_LUA_RECORD(SpringDef, it.a, it.b, it.rest_length, it.stiffness, it.damping)
SINEW_LUA_RECORD(BungeeDef, it.a, it.b, it.rest_length, it.stiffness, it.damping)
SINEW_LUA_RECORD(StiffSpringDef, it.a, it.b, it.rest_length, it.frequency, it.damping_ratio)
SINEW_LUA_RECORD(BuoyancyDef, it.target, it.surface, it.density, it.linear_drag, it.angular_drag, it.current)
SINEW_LUA_TYPE(ForceDef,
               one_of_type("ForceDef", {kind_of<ForceDef, GravityDef>("gravity"), kind_of<ForceDef, DragDef>("drag"),
                                        kind_of<ForceDef, SpringDef>("spring"), kind_of<ForceDef, BungeeDef>("bungee"),
                                        kind_of<ForceDef, StiffSpringDef>("stiff_spring"),
                                        kind_of<ForceDef, BuoyancyDef>("buoyancy")}))

WorldForces receiver(Call& call, Tag<WorldForces> /*tag*/) { return world_of(call).forces(); }

void add_forces(Api& api) {
  api.add<WorldRef>({{"create_force(def)", "A generator, which pushes in every tick.", direct<&WorldForces::create>}});
  api.add<ForceId>({
      {"set_def(def)", "Replaces it with another, of any kind.", direct<&WorldForces::set_def>},
      {"destroy()", "It also goes when a target that it names does.", direct<&WorldForces::destroy>},
  });
}

}  // namespace sinew::lua

#include <lua.hpp>

#include "lua/api.hpp"
#include "sinew/core/vector_target.hpp"

namespace sinew::lua {

struct ScriptWorldDef : SceneDef {
  int threads = 1;
  std::string_view cache;
};

SINEW_LUA_TYPE(WorldRef, world_object_type("World", nullptr))
SINEW_LUA_CHOICE(OverlapRemoval, "velocity", "linear_projection", "nonlinear_projection")
SINEW_LUA_RECORD(ScriptWorldDef, it.world.gravity, it.world.substeps, it.world.max_bodies, it.world.overlap_removal,
                 it.world.sleep_speed, it.world.min_hit_speed, it.tick_length, it.max_ticks_per_step, it.threads,
                 it.cache)
SINEW_LUA_RECORD(WorldCounts, it.bodies, it.shapes, it.joints, it.contacts, it.sleeping_bodies)
SINEW_LUA_RECORD(FrameTimes, it.controllers, it.physics.forces, it.physics.broad_phase, it.physics.narrow_phase,
                 it.physics.solve, it.physics.continuous, it.physics.events, it.physics.islands, it.movers, it.ragdolls,
                 it.skin_matrices, it.nodes)

namespace {

Result<WorldRef> create_world(Call& call, const ScriptWorldDef& def) {
  SINEW_ASSIGN(std::shared_ptr<Session> session, Session::create(def, def.threads, def.cache));
  call.start_world(std::move(session));
  return WorldRef{};
}

Result<void> close_world(Call& call) {
  SINEW_TRY(call.session().check_between_steps());
  call.session().close();
  return {};
}

// Those that these add wait for the next step, as do the rest if one of these fails.
bool run_ready_callbacks(Call& call) {
  Session& session = call.session();
  for (std::size_t count = session.pending.size(); count > 0; --count) {
    const PendingReady ready = session.pending.front();
    session.pending.pop_front();
    const bool ran = call.protect([&] {
      lua_State* lua = call.lua();
      lua_rawgeti(lua, Call::world_table, ready.key);
      if (ready.key > session.last_saved_key) {
        lua_pushnil(lua);
        lua_rawseti(lua, Call::world_table, ready.key);
      }
      if (!session.scene->contains(ready.instance)) return;
      type_for<InstanceId>()->push(*type_for<InstanceId>(), call, &ready.instance);
      lua_call(lua, 1, 0);
    });
    if (!ran) return false;
  }
  return true;
}

Result<int> step_world(Call& call, float dt, Callback before_tick) {
  Session& session = call.session();
  SINEW_TRY(session.check_between_steps());
  if (dt < 0 || !is_finite(dt)) return Error{ErrorCode::invalid_argument, "dt must be finite, and not negative"};
  if (LuaHost* host = host_of(call)) SINEW_TRY(host->begin_frame(call.lua(), *session.scene));
  const auto run_before_tick = [&] {
    if (before_tick.is_given) call.protect([&] { lua_call(call.lua(), 0, 0); });  // It is on top of the stack.
  };
  session.is_stepping = true;
  Result<int> ticks = run_ready_callbacks(call) ? session.scene->step(dt, run_before_tick) : 0;
  session.is_stepping = false;
  if (LuaHost* host = host_of(call); host != nullptr && ticks) host->end_frame(call.lua(), *session.scene, dt);
  return ticks;
}

}  // namespace

void add_worlds(Api& api) {
  api.add_to(nullptr, {{"world(def?)", "A new world: a scene and its physics.", create_world},
                       {"vector_target()", "The instruction set that the kernels use, such as \"avx2\".",
                        [](Call& /*call*/) { return std::string(vector_target()); }}});
  api.add<WorldRef>({
      {"step(dt, before_tick?)", "Runs each waiting `on_ready`, then the ticks that are due, and counts those.",
       step_world},
      {"close()", "Frees it now, and not when it is collected.", close_world},
      {"__close()", "", close_world},
      {"tick_count()", "How many ticks have run.", direct<&Scene::tick_count>},
      {"counts()", "How many things it has.", direct<&World::counts>},
      {"last_step_times()", "The seconds that each stage took.", direct<&Scene::last_step_times>},
      {"gravity()", "In m/s^2.", direct<&World::gravity>},
      {"set_gravity(gravity)", "Wakes every body.", direct<&World::set_gravity>},
  });
}

}  // namespace sinew::lua

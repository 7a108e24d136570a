#include "sinew/lua/module.hpp"

#include <lua.hpp>

#include "lua/api.hpp"
#include "lua/binding/classes.hpp"
#include "lua/binding/definitions.hpp"

namespace sinew {
namespace lua {
namespace {

const Api& whole_api();

Api make_api() {
  Api api;
  for (const auto add : {add_worlds,         add_instances,    add_nodes,     add_controllers, add_clip_players,
                         add_state_machines, add_ik,           add_shapes,    add_bodies,      add_joints,
                         add_forces,         add_particles,    add_queries,   add_events,      add_ragdolls,
                         add_movers,         add_spring_bones, add_snapshots, add_frames,      add_vectors}) {
    add(api);
  }
  api.add_to(nullptr, {{"definitions()", "The text of the definitions file for LuaLS.",
                        [](Call& /*call*/) { return write_definitions(whole_api()); }}});
  return api;
}

const Api& whole_api() {
  static const Api api = make_api();
  return api;
}

}  // namespace

LuaHost* host_of(Call& call) {
  lua_rawgetp(call.lua(), LUA_REGISTRYINDEX, &host_key);
  auto* host = static_cast<LuaHost*>(lua_touserdata(call.lua(), -1));
  lua_pop(call.lua(), 1);
  return host;
}

}  // namespace lua

int open_lua_module(lua_State* lua) {
  luaL_checkversion(lua);
  lua::push_module(lua, lua::whole_api());
  return 1;
}

void set_lua_host(lua_State* lua, LuaHost* host) {
  lua_pushlightuserdata(lua, host);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &lua::host_key);
}

}  // namespace sinew

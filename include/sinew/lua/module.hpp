// The Lua 5.4 module, for a program that embeds Lua. That program links Lua itself. docs/lua.md has the scripts' side.
#pragma once

#include "sinew/lua/frame.hpp"
#include "sinew/scene/scene.hpp"

struct lua_State;

namespace sinew {

/// A lua_CFunction that returns the module's table: give it to luaL_requiref(), or put it in `package.preload`.
/// A state's worlds are its own, so different states can be used on different threads.
int open_lua_module(lua_State* lua);

/// The program that runs a script, as the module sees it. In each call `lua` is the coroutine that called. None may
/// throw, raise a Lua error or run Lua code.
class LuaHost {
 public:
  virtual ~LuaHost() = default;

  /// Called as each `world:step()` begins. An error becomes a Lua error, and the step is not taken.
  virtual Result<void> begin_frame(lua_State* lua, Scene& scene) = 0;
  /// Called when that step, of `dt` seconds, has been taken.
  virtual void end_frame(lua_State* /*lua*/, Scene& /*scene*/, float /*dt*/) {}
  /// Called by `world:show()`: the place to draw and to read input. An error becomes a Lua error.
  virtual Result<LuaInput> show(lua_State* /*lua*/, Scene& /*scene*/, const LuaFrame& /*frame*/) { return LuaInput(); }
};

/// `host` must outlive the state, or be replaced first. It may be null. Like lua_rawsetp(), this raises a Lua error if
/// memory has run out.
void set_lua_host(lua_State* lua, LuaHost* host);

}  // namespace sinew

#include "sinew/lua/module.hpp"

// What `require "sinew"` looks for in a shared library.
extern "C" int luaopen_sinew(lua_State* lua) { return sinew::open_lua_module(lua); }

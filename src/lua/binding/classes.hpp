#pragma once

#include "lua/binding/function.hpp"

namespace sinew::lua {

/// Puts each class's metatable in the registry, under the address of its Type, and pushes the module's table.
/// It may raise. `api` must outlive the state.
void push_module(lua_State* lua, const Api& api);

}  // namespace sinew::lua

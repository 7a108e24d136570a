#pragma once

#include "lua/binding/function.hpp"

namespace sinew::lua {

/// The API as a definitions file for LuaLS, the Lua language server.
std::string write_definitions(const Api& api);

}  // namespace sinew::lua

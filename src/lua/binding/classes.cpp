#include "lua/binding/classes.hpp"

#include <lua.hpp>

namespace sinew::lua {
namespace {

void set_function(lua_State* lua, int table, const Function& function) {
  lua_pushlstring(lua, function.name.data(), function.name.size());
  lua_pushlightuserdata(lua, const_cast<Function*>(&function));
  lua_pushcclosure(lua, Call::enter, 1);
  lua_rawset(lua, table);
}

// The upvalues are the tables of methods and of properties.
int index_object(lua_State* lua) {
  lua_settop(lua, 2);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(2)) == LUA_TNIL) return 1;
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  return 1;
}

void register_class(lua_State* lua, const Api& api, const Type& type) {
  const int metatable = lua_gettop(lua) + 1;
  const int methods = metatable + 1;
  const int properties = metatable + 2;
  for (int table = metatable; table <= properties; ++table) lua_newtable(lua);
  lua_pushvalue(lua, methods);
  lua_pushvalue(lua, properties);
  lua_pushcclosure(lua, index_object, 2);
  lua_setfield(lua, metatable, "__index");
  for (const Function& function : api.functions) {
    if (function.owner == nullptr || (function.owner != &type && function.owner != type.element)) continue;
    set_function(lua, function.is_metamethod() ? metatable : function.is_property ? properties : methods, function);
  }
  lua_settop(lua, metatable);
  if (type.form == Type::Form::object) prepare_handle_metatable(lua);
  for (const char* key : {"__name", "__metatable"}) {
    lua_pushlstring(lua, type.name.data(), type.name.size());
    lua_setfield(lua, metatable, key);
  }
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &type);
}

}  // namespace

void push_module(lua_State* lua, const Api& api) {
  for (const Type* type : api.classes) register_class(lua, api, *type);
  lua_newtable(lua);
  for (const Function& function : api.functions) {
    if (function.owner == nullptr) set_function(lua, lua_gettop(lua), function);
  }
}

}  // namespace sinew::lua

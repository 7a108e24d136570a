#include "lua/binding/handle.hpp"

#include <cstring>
#include <lua.hpp>
#include <new>

#include "lua/binding/call.hpp"

namespace sinew::lua {
namespace {

const char handle_mark = 0;  // Its address is a key in the metatable of every handle.

int finalise_handle(lua_State* lua) {
  if (Handle* handle = handle_at(lua, 1)) {
    handle->object.reset();
    handle->session.reset();
  }
  return 0;
}

int describe_handle(lua_State* lua) {
  const Handle* handle = handle_at(lua, 1);
  if (handle == nullptr) return luaL_typeerror(lua, 1, "one of Sinew's objects");
  lua_pushlstring(lua, handle->type->name.data(), handle->type->name.size());
  lua_pushfstring(lua, ": %p", static_cast<const void*>(handle));
  lua_concat(lua, 2);
  return 1;
}

// Pushes the table of a world's handles of one type, which does not keep them alive.
void push_known_handles(const Type& type, lua_State* lua) {
  if (lua_rawgetp(lua, Call::world_table, &type) != LUA_TNIL) return;
  lua_pop(lua, 1);
  lua_newtable(lua);
  lua_createtable(lua, 0, 1);
  lua_pushliteral(lua, "v");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, Call::world_table, &type);
}

void push_world_handle(const Type& type, Call& call, std::uint64_t id, const std::shared_ptr<void>* object) {
  lua_State* lua = call.lua();
  const bool is_shared = object != nullptr && *object != nullptr;
  const auto key = static_cast<lua_Integer>(is_shared ? reinterpret_cast<std::uintptr_t>(object->get()) : id);
  push_known_handles(type, lua);
  if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
    lua_pop(lua, 1);
    Handle& handle = push_empty_handle(type, lua);
    handle.id = id;
    if (is_shared) handle.object = *object;
    handle.session = call.shared_session();
    lua_pushvalue(lua, Call::world_table);
    lua_setiuservalue(lua, -2, 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, key);
  }
  lua_remove(lua, -2);
}

Result<void> read_id(const Type& type, Call& call, int index, void* value) {
  SINEW_ASSIGN(const Handle* handle, read_handle(type, call, index));
  std::memcpy(value, &handle->id, sizeof handle->id);
  return {};
}

void push_id(const Type& type, Call& call, const void* value) {
  std::uint64_t id = 0;
  std::memcpy(&id, value, sizeof id);
  if (id == 0) return lua_pushnil(call.lua());
  push_world_handle(type, call, id, nullptr);
}

Result<void> read_ref(const Type& type, Call& call, int index, void* value) {
  SINEW_ASSIGN(const Held* handle, read_handle(type, call, index));
  *static_cast<Held*>(value) = *handle;
  return {};
}

void push_ref(const Type& type, Call& call, const void* value) {
  const auto& held = *static_cast<const Held*>(value);
  if (type.is_in_world) return push_world_handle(held.type != nullptr ? *held.type : type, call, held.id, &held.object);
  push_empty_handle(type, call.lua()).object = held.object;
}

}  // namespace

Handle* handle_at(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TUSERDATA || lua_rawlen(lua, index) != sizeof(Handle)) return nullptr;
  auto* handle = static_cast<Handle*>(lua_touserdata(lua, index));
  if (lua_getmetatable(lua, index) == 0) return nullptr;
  const bool is_marked = lua_rawgetp(lua, -1, &handle_mark) != LUA_TNIL;
  lua_pop(lua, 2);
  return is_marked ? handle : nullptr;
}

Result<Handle*> read_handle(const Type& type, Call& call, int index) {
  Handle* handle = handle_at(call.lua(), index);
  if (handle == nullptr || (handle->type != &type && handle->type->element != &type)) {
    return unexpected_value(call, index, type.name);
  }
  if (handle->session == nullptr && handle->object == nullptr) {
    return make_error(ErrorCode::stale_id, "the ", type.name, " has been collected");
  }
  if (handle->session != nullptr) SINEW_TRY(call.join_world(*handle, index));
  return handle;
}

Handle& push_empty_handle(const Type& type, lua_State* lua) {
  auto* handle = new (lua_newuserdatauv(lua, sizeof(Handle), 1)) Handle;
  handle->type = &type;
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &type);
  lua_setmetatable(lua, -2);
  return *handle;
}

void prepare_handle_metatable(lua_State* lua) {
  lua_pushboolean(lua, 1);
  lua_rawsetp(lua, -2, &handle_mark);
  lua_pushcfunction(lua, finalise_handle);
  lua_setfield(lua, -2, "__gc");
  lua_pushcfunction(lua, describe_handle);
  lua_setfield(lua, -2, "__tostring");
}

Type id_type(std::string_view name, ExistenceTest exists) {
  Type type = world_object_type(name, exists);
  type.read = read_id;
  type.push = push_id;
  return type;
}

Type world_object_type(std::string_view name, ExistenceTest exists, const Type* base) {
  Type type = free_object_type(name);
  type.element = base;
  type.is_in_world = true;
  type.exists = exists;
  return type;
}

Type free_object_type(std::string_view name) {
  return {.form = Type::Form::object, .name = name, .read = read_ref, .push = push_ref};
}

}  // namespace sinew::lua

#include "lua/binding/call.hpp"

#include <algorithm>
#include <lua.hpp>

#include "lua/binding/function.hpp"
#include "lua/session.hpp"

namespace sinew::lua {
namespace {

// No type contains itself, and the deepest takes about twenty places to read or to push.
constexpr int stack_room = 64;

int run_protected(lua_State* lua) {
  luaL_checkstack(lua, stack_room, nullptr);
  if (lua_isnil(lua, Call::world_table) && lua_toboolean(lua, Call::callback + 1) != 0) {
    lua_newtable(lua);
    lua_replace(lua, Call::world_table);
  }
  lua_settop(lua, Call::callback);
  (*static_cast<FunctionRef<void()>*>(lua_touserdata(lua, 1)))();
  return lua_gettop(lua) - Call::callback;
}

// The nearest line of a script, past pcall and other functions in C.
void push_script_line(lua_State* lua) {
  lua_Debug frame;
  int level = 1;
  while (lua_getstack(lua, level, &frame) != 0 && lua_getinfo(lua, "l", &frame) != 0 && frame.currentline < 0) ++level;
  luaL_where(lua, level);
}

Result<void> read_callback(const Type& /*type*/, Call& call, int index, void* value) {
  if (!lua_isfunction(call.lua(), index)) return unexpected_value(call, index, "a function");
  call.keep_callback(index);
  static_cast<Callback*>(value)->is_given = true;
  return {};
}

}  // namespace

SINEW_LUA_TYPE(Callback, {.name = "function", .read = read_callback})

// The one frame from which errors are raised to the script. It has nothing to destroy.
int Call::enter(lua_State* lua) {
  luaL_checkstack(lua, stack_room, nullptr);
  const int results = run(lua, *static_cast<const Function*>(lua_touserdata(lua, lua_upvalueindex(1))));
  return results < 0 ? lua_error(lua) : results;
}

int Call::run(lua_State* lua, const Function& function) {
  Call call(lua, function);
  const int results = function.thunk(call, function.code);
  if (!call.has_failed_) return results;
  lua_settop(lua, call.error_slot_);
  return -1;
}

Call::Call(lua_State* lua, const Function& function)
    : lua_(lua),
      function_(function),
      given_count_(lua_gettop(lua)),
      world_slot_(std::max(given_count_, function.argument_count()) + 1),
      callback_slot_(world_slot_ + 1),
      error_slot_(world_slot_ + 2) {
  lua_settop(lua, error_slot_);
}

std::string_view Call::string_at(int index) const {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua_, index, &size);
  return {text, size};
}

Result<void> Call::join_world(const Handle& handle, int index) {
  if (session_ == nullptr) {
    session_ = handle.session;
    lua_getiuservalue(lua_, index, 1);
    lua_replace(lua_, world_slot_);
  }
  const Type& type = *handle.type;
  if (session_ != handle.session) return make_error(ErrorCode::mismatch, "the ", type.name, " is of another world");
  if (function_.takes_stale_self) return {};
  if (!session_->scene) return Error{ErrorCode::stale_id, "the world has been closed"};
  if (type.exists != nullptr && !type.exists(*session_, handle)) {
    return make_error(ErrorCode::stale_id, "the ", type.name, " no longer exists");
  }
  return {};
}

void Call::keep_callback(int index) { lua_copy(lua_, index, callback_slot_); }

bool Call::protect(FunctionRef<void()> action, int results) {
  if (has_failed_) return false;
  lua_pushcfunction(lua_, run_protected);
  lua_pushlightuserdata(lua_, &action);
  lua_pushvalue(lua_, world_slot_);
  lua_pushvalue(lua_, callback_slot_);
  lua_pushboolean(lua_, session_ != nullptr ? 1 : 0);
  if (lua_pcall(lua_, 4, results, 0) == LUA_OK) return true;
  lua_replace(lua_, error_slot_);
  has_failed_ = true;
  return false;
}

Result<void> Call::read_arguments(void* const* values) {
  int index = 0;
  if (const Type* owner = function_.owner) {
    const Result<Handle*> self = owner->form == Type::Form::object ? read_handle(*owner, *this, 1) : nullptr;
    if (!self && self.error().code == ErrorCode::invalid_argument) {
      return make_error(self.error().code, "self: ", self.error().message, "; call a method with a colon");
    }
    if (!self) return self.error();
    if (*self != nullptr) self_ = **self;
    if (!function_.takes_self) ++index;
  }
  for (const Parameter& parameter : function_.parameters) {
    void* value = *values++;
    if (lua_isnil(lua_, ++index) && parameter.is_optional) continue;
    const Result<void> read = parameter.type->read(*parameter.type, *this, index, value);
    if (!read) return with_context(parameter.name, read.error());
  }
  // Lua gives some metamethods arguments that they have no use for.
  while (++index <= given_count_ && !function_.is_metamethod()) {
    if (!lua_isnil(lua_, index)) return Error{ErrorCode::invalid_argument, "too many arguments"};
  }
  return {};
}

int Call::succeed(const Type& type, const void* value) {
  protect([&] { type.push(type, *this, value); }, 1);
  return 1;
}

int Call::fail(const Error& error) {
  const std::string message = concatenate(function_.full_name(), ": ", error.message);
  lua_settop(lua_, error_slot_);
  const auto push_message = [&] {
    push_script_line(lua_);
    lua_pushlstring(lua_, message.data(), message.size());
    lua_concat(lua_, 2);
  };
  if (protect(push_message, 1)) lua_replace(lua_, error_slot_);
  has_failed_ = true;
  return 0;
}

}  // namespace sinew::lua

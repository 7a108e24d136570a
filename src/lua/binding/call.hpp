#pragma once

#include "lua/binding/handle.hpp"
#include "sinew/core/function_ref.hpp"

namespace sinew::lua {

struct Function;

/// A script's function among the arguments. A call can take one.
struct Callback {
  bool is_given = false;
};
const Type& type_of(Tag<Callback>);

/// One call from a script. It never raises: what fails leaves an error in it, to be raised once it is destroyed.
class Call {
 public:
  // Where protect()'s action finds these on its stack.
  static constexpr int world_table = 2;
  static constexpr int callback = 3;

  /// The lua_CFunction of every bound function, whose upvalue is the Function.
  static int enter(lua_State* lua);

  lua_State* lua() const { return lua_; }
  /// The value must be a string.
  std::string_view string_at(int index) const;

  /// The object of a method.
  const Held& self() const { return self_; }
  /// The world of the objects that have been read. It outlives the call, whatever the script does meanwhile.
  Session& session() const { return *session_; }
  const std::shared_ptr<Session>& shared_session() const { return session_; }
  /// Refuses a handle that is stale, or of another world than those before it.
  Result<void> join_world(const Handle& handle, int index);
  /// For the call that makes a world.
  void start_world(std::shared_ptr<Session> session) { session_ = std::move(session); }
  void keep_callback(int index);

  /// Runs `action`, which may raise Lua errors and so must own nothing, and keeps the `results` values that it pushes.
  /// If it raises, or has done so before, this returns false, and the call ends with that error.
  bool protect(FunctionRef<void()> action, int results = 0);

  // For Function's thunks. The last two return how many results there are.
  Result<void> read_arguments(void* const* values);
  int succeed(const Type& type, const void* value);
  int fail(const Error& error);

 private:
  Call(lua_State* lua, const Function& function);
  static int run(lua_State* lua, const Function& function);

  lua_State* lua_;
  const Function& function_;
  int given_count_;
  // Places on the stack, above the arguments.
  int world_slot_;
  int callback_slot_;
  int error_slot_;
  bool has_failed_ = false;
  std::shared_ptr<Session> session_;
  Held self_;
};

}  // namespace sinew::lua

// Objects, as userdata. An object of a world has one handle at a time, so handles can be compared and used as keys.
#pragma once

#include <bit>
#include <memory>

#include "lua/binding/type.hpp"

struct lua_State;

namespace sinew::lua {

/// An object outside Lua: an id, something shared, or both.
struct Held {
  std::uint64_t id = 0;
  std::shared_ptr<void> object;
  const Type* type = nullptr;  ///< If not set, that of the Ref.

  template <class Id>
  Id id_as() const {
    return std::bit_cast<Id>(id);
  }
};

template <class Id>
std::uint64_t id_bits(Id id) {
  return std::bit_cast<std::uint64_t>(id);
}

/// The same with its class known, for arguments and results.
template <class T>
struct Ref : Held {};

/// What a userdata holds. Its user value is its world's table, which has the world's other handles and its callbacks.
/// Finalising empties it, and so it needs no destructor.
struct Handle : Held {
  std::shared_ptr<Session> session;
};

/// Null for any other value.
Handle* handle_at(lua_State* lua, int index);
/// The same if it is of `type`, or extends it, and can still be used. The call then belongs to its world.
Result<Handle*> read_handle(const Type& type, Call& call, int index);
/// Pushes a new, empty one.
Handle& push_empty_handle(const Type& type, lua_State* lua);
/// Makes the metatable on top of the stack one for handles.
void prepare_handle_metatable(lua_State* lua);

using ExistenceTest = bool (*)(Session& session, const Held& object);
/// For an Id. One that names nothing is nil.
Type id_type(std::string_view name, ExistenceTest exists);
/// For a Ref to something in a world.
Type world_object_type(std::string_view name, ExistenceTest exists, const Type* base = nullptr);
/// For a Ref to something that any world can use.
Type free_object_type(std::string_view name);

}  // namespace sinew::lua

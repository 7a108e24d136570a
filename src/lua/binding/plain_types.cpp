#include <algorithm>
#include <cstring>
#include <limits>
#include <lua.hpp>
#include <utility>

#include "core/nearest_names.hpp"
#include "lua/binding/call.hpp"

namespace sinew::lua {
namespace {

Result<void> read_boolean(const Type& /*type*/, Call& call, int index, void* value) {
  if (!lua_isboolean(call.lua(), index)) return unexpected_value(call, index, "true or false");
  *static_cast<bool*>(value) = lua_toboolean(call.lua(), index) != 0;
  return {};
}

void push_boolean(const Type& /*type*/, Call& call, const void* value) {
  lua_pushboolean(call.lua(), *static_cast<const bool*>(value) ? 1 : 0);
}

template <class Integer>
Result<void> read_integer(const Type& /*type*/, Call& call, int index, void* value) {
  if (lua_type(call.lua(), index) != LUA_TNUMBER) return unexpected_value(call, index, "an integer");
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(call.lua(), index, &is_whole);
  if (is_whole == 0) {
    return make_error(ErrorCode::invalid_argument, "expected an integer, got ", lua_tonumber(call.lua(), index));
  }
  if (sizeof(Integer) < sizeof(number) && !std::in_range<Integer>(number)) {
    return make_error(ErrorCode::invalid_argument, number, " is out of range");
  }
  *static_cast<Integer*>(value) = static_cast<Integer>(number);
  return {};
}

template <class Integer>
void push_integer(const Type& /*type*/, Call& call, const void* value) {
  lua_pushinteger(call.lua(), static_cast<lua_Integer>(*static_cast<const Integer*>(value)));
}

template <class Integer>
Type integer_type() {
  return {.name = "integer", .read = read_integer<Integer>, .push = push_integer<Integer>};
}

Result<void> read_float(const Type& /*type*/, Call& call, int index, void* value) {
  if (lua_type(call.lua(), index) != LUA_TNUMBER) return unexpected_value(call, index, "a number");
  const auto number = static_cast<float>(lua_tonumber(call.lua(), index));
  if (number != number) return Error{ErrorCode::invalid_argument, "expected a number, got NaN"};
  *static_cast<float*>(value) = number;
  return {};
}

void push_float(const Type& /*type*/, Call& call, const void* value) {
  lua_pushnumber(call.lua(), static_cast<lua_Number>(*static_cast<const float*>(value)));
}

template <class String>
Result<void> read_string(const Type& /*type*/, Call& call, int index, void* value) {
  if (lua_type(call.lua(), index) != LUA_TSTRING) return unexpected_value(call, index, "a string");
  *static_cast<String*>(value) = call.string_at(index);
  return {};
}

void push_string(const Type& /*type*/, Call& call, const void* value) {
  const auto& text = *static_cast<const std::string*>(value);
  lua_pushlstring(call.lua(), text.data(), text.size());
}

Result<void> read_choice(const Type& type, Call& call, int index, void* value) {
  if (lua_type(call.lua(), index) != LUA_TSTRING) {
    return unexpected_value(call, index, concatenate("a string like \"", type.choices[0], "\""));
  }
  const std::string_view name = call.string_at(index);
  const auto found = std::find(type.choices.begin(), type.choices.end(), name);
  if (found == type.choices.end()) {
    return make_error(ErrorCode::not_found, "there is no ", type.name, " \"", name, "\"",
                      did_you_mean(name, type.choices));
  }
  const auto wide = static_cast<int>(found - type.choices.begin());
  const auto narrow = static_cast<std::uint8_t>(wide);
  std::memcpy(value, type.size == 1 ? static_cast<const void*>(&narrow) : &wide, type.size);
  return {};
}

void push_choice(const Type& type, Call& call, const void* value) {
  int wide = 0;
  std::uint8_t narrow = 0;
  std::memcpy(type.size == 1 ? static_cast<void*>(&narrow) : &wide, value, type.size);
  const std::string_view name = type.choices[wide + narrow];
  lua_pushlstring(call.lua(), name.data(), name.size());
}

}  // namespace

Error unexpected_value(Call& call, int index, std::string_view wanted) {
  const Handle* handle = handle_at(call.lua(), index);
  const std::string_view found = handle != nullptr ? handle->type->name : luaL_typename(call.lua(), index);
  return make_error(ErrorCode::invalid_argument, "expected ", wanted, ", got ", found);
}

SINEW_LUA_TYPE(bool, {.name = "boolean", .read = read_boolean, .push = push_boolean})
SINEW_LUA_TYPE(int, integer_type<int>())
SINEW_LUA_TYPE(std::uint32_t, integer_type<std::uint32_t>())
SINEW_LUA_TYPE(std::uint64_t, integer_type<std::uint64_t>())
SINEW_LUA_TYPE(float, {.name = "number", .read = read_float, .push = push_float})
SINEW_LUA_TYPE(std::string, {.name = "string", .read = read_string<std::string>, .push = push_string})
SINEW_LUA_TYPE(std::string_view, {.name = "string", .read = read_string<std::string_view>})

Type choice_type(std::string_view name, std::size_t size, std::initializer_list<std::string_view> choices) {
  return {.form = Type::Form::choice,
          .name = name,
          .read = read_choice,
          .push = push_choice,
          .choices = choices,
          .size = size};
}

}  // namespace sinew::lua

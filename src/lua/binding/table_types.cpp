// Tables are read raw, so that no metamethod runs. A reader that fails may leave values on the stack.

#include <algorithm>
#include <lua.hpp>

#include "core/nearest_names.hpp"
#include "lua/binding/call.hpp"

namespace sinew::lua {
namespace {

// The field that the key below the top of the stack names.
Result<const Field*> field_for_key(const Type& type, Call& call) {
  if (lua_type(call.lua(), -2) != LUA_TSTRING) {
    const std::string_view example = type.fields.empty() ? "name" : type.fields[0].name;
    return unexpected_value(call, -2, concatenate("keys like \"", example, "\""));
  }
  const std::string_view key = call.string_at(-2);
  for (const Field& field : type.fields) {
    if (field.name == key) return &field;
  }
  std::vector<std::string_view> names(type.fields.size());
  std::transform(type.fields.begin(), type.fields.end(), names.begin(), [](const Field& field) { return field.name; });
  return make_error(ErrorCode::not_found, type.name, " has no field \"", key, "\"", did_you_mean(key, names));
}

int count_keys(lua_State* lua, int index) {
  int count = 0;
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) ++count;
  return count;
}

Result<void> read_one_of(const Type& type, Call& call, int index, void* value) {
  if (lua_istable(call.lua(), index) && count_keys(call.lua(), index) != 1) {
    return make_error(ErrorCode::invalid_argument, "expected one key that names the kind, like {", type.fields[0].name,
                      " = {}}");
  }
  return read_record(type, call, index, value);
}

}  // namespace

Type optional_type(const Type* element, Type::Read read, Type::Push push) {
  return {.form = Type::Form::optional, .read = read, .push = push, .element = element};
}

void push_or_nil(const Type& type, Call& call, const void* value) {
  if (value == nullptr) return lua_pushnil(call.lua());
  type.push(type, call, value);
}

Type list_type(const Type* element, Type::Read read, Type::Push push) {
  return {.form = Type::Form::list, .read = read, .push = push, .element = element};
}

Result<void> read_list(const Type& element, Call& call, int index, void* list, void* (*append)(void* list)) {
  lua_State* lua = call.lua();
  if (!lua_istable(lua, index)) return unexpected_value(call, index, "a list");
  const int count = count_keys(lua, index);
  for (int place = 1; place <= count; ++place) {
    if (lua_rawgeti(lua, index, place) == LUA_TNIL) {
      return Error{ErrorCode::invalid_argument, "expected a list, got a table with gaps or named keys"};
    }
    const Result<void> read = element.read(element, call, lua_gettop(lua), append(list));
    if (!read) return with_context(concatenate("item ", place), read.error());
    lua_pop(lua, 1);
  }
  return {};
}

void push_list(const Type& element, Call& call, const void* first, std::size_t count, std::size_t stride) {
  lua_createtable(call.lua(), static_cast<int>(count), 0);
  for (std::size_t place = 0; place < count; ++place) {
    element.push(element, call, static_cast<const char*>(first) + place * stride);
    lua_rawseti(call.lua(), -2, static_cast<lua_Integer>(place) + 1);
  }
}

Result<void> read_record(const Type& type, Call& call, int index, void* value) {
  lua_State* lua = call.lua();
  if (!lua_istable(lua, index)) return unexpected_value(call, index, "a table");
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    SINEW_ASSIGN(const Field* field, field_for_key(type, call));
    void* member = field->select != nullptr ? field->select(value) : static_cast<char*>(value) + field->offset;
    const Result<void> read = field->type->read(*field->type, call, lua_gettop(lua), member);
    if (!read) return with_context(field->name, read.error());
  }
  return {};
}

void push_record(const Type& type, Call& call, const void* value) {
  lua_createtable(call.lua(), 0, static_cast<int>(type.fields.size()));
  for (const Field& field : type.fields) {
    lua_pushlstring(call.lua(), field.name.data(), field.name.size());
    field.type->push(*field.type, call, static_cast<const char*>(value) + field.offset);
    lua_rawset(call.lua(), -3);
  }
}

Type record_type(std::string_view name, std::string_view spelling, const void* sample,
                 std::initializer_list<Member> members) {
  constexpr std::string_view prefix = "Script";
  if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  Type type{.form = Type::Form::record, .name = name, .read = read_record, .push = push_record};
  for (const Member& member : members) {
    const std::string_view path = spelling.substr(0, spelling.find(','));
    spelling.remove_prefix(std::min(path.size() + 1, spelling.size()));
    const std::string_view key = path.substr(path.rfind('.') + 1);
    type.fields.push_back({key == "end" ? "end_joint" : key,  // `end` is one of Lua's keywords.
                           member.type, static_cast<const char*>(member.address) - static_cast<const char*>(sample)});
  }
  return type;
}

Type one_of_type(std::string_view name, std::initializer_list<Field> kinds) {
  return {.form = Type::Form::one_of, .name = name, .read = read_one_of, .fields = kinds};
}

}  // namespace sinew::lua

// Vectors and rotations are plain tables: `{1, 2, 3}` or `{x = 1, y = 2, z = 3}` going in, and the second, with a
// metatable for arithmetic, coming out.

#include <algorithm>
#include <cstring>
#include <lua.hpp>

#include "lua/api.hpp"

namespace sinew::lua {
namespace {

constexpr std::string_view part_names[] = {"x", "y", "z", "w"};

// Which part the key below the top of the stack names. It may be out of range.
lua_Integer part_for_key(Call& call) {
  if (lua_isinteger(call.lua(), -2) != 0) return std::max<lua_Integer>(lua_tointeger(call.lua(), -2), 0) - 1;
  if (lua_type(call.lua(), -2) != LUA_TSTRING) return -1;
  return std::find(std::begin(part_names), std::end(part_names), call.string_at(-2)) - part_names;
}

Result<void> read_vector(const Type& type, Call& call, int index, void* value) {
  lua_State* lua = call.lua();
  if (!lua_istable(lua, index)) return unexpected_value(call, index, type.name);
  const auto count = static_cast<int>(type.fields.size());
  const auto misshapen = [&] {
    return make_error(ErrorCode::invalid_argument, "a ", type.name, " is ", count, " numbers, in a list or as x to ",
                      part_names[count - 1]);
  };
  float parts[4] = {};
  unsigned seen = 0;
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    const lua_Integer part = part_for_key(call);
    if (part < 0 || part >= count || (seen >> part & 1U) != 0) return misshapen();
    const Type& number = *type.fields[part].type;
    const Result<void> read = number.read(number, call, lua_gettop(lua), &parts[part]);
    if (!read) return with_context(part_names[part], read.error());
    if (!is_finite(parts[part])) return make_error(ErrorCode::invalid_argument, part_names[part], " is not finite");
    seen |= 1U << part;
  }
  if (seen + 1 != 1U << count) return misshapen();
  std::memcpy(value, parts, count * sizeof(float));
  return {};
}

void push_vector(const Type& type, Call& call, const void* value) {
  push_record(type, call, value);
  lua_rawgetp(call.lua(), LUA_REGISTRYINDEX, &type);
  lua_setmetatable(call.lua(), -2);
}

Type vector_type(std::string_view name, std::size_t count) {
  Type type{.form = Type::Form::vector, .name = name, .read = read_vector, .push = push_vector};
  for (std::size_t part = 0; part < count; ++part) {
    type.fields.push_back({part_names[part], type_for<float>(), static_cast<std::ptrdiff_t>(part * sizeof(float))});
  }
  return type;
}

Result<void> read_factor(const Type& /*type*/, Call& call, int index, void* value) {
  if (lua_type(call.lua(), index) != LUA_TNUMBER) return read_vector(*type_for<Vec3>(), call, index, value);
  float factor = 0;
  SINEW_TRY(type_for<float>()->read(*type_for<float>(), call, index, &factor));
  *static_cast<Vec3*>(value) = {factor, factor, factor};
  return {};
}

// A blend space of one dimension has plain numbers for positions.
Result<void> read_blend_position(const Type& /*type*/, Call& call, int index, void* value) {
  static const Type pair = vector_type("position", 2);
  const Type& given = lua_type(call.lua(), index) == LUA_TNUMBER ? *type_for<float>() : pair;
  return given.read(given, call, index, value);
}

}  // namespace

struct Factor : Vec3 {};

SINEW_LUA_TYPE(Vec2, {.name = "number|number[]", .read = read_blend_position})
SINEW_LUA_TYPE(Vec3, vector_type("Vec3", 3))
SINEW_LUA_TYPE(Quat, vector_type("Quat", 4))
SINEW_LUA_TYPE(Factor, {.name = "number|sinew.Vec3", .read = read_factor})
SINEW_LUA_RECORD(RigidTransform, it.position, it.rotation)
SINEW_LUA_RECORD(Transform, it.translation, it.rotation, it.scale)

void add_vectors(Api& api) {
  api.add_to(nullptr,
             {
                 {"vec3(x?, y?, z?)", "A vector with operators. Any table of three numbers serves as an argument.",
                  [](Call&, float x, float y, float z) {
                    return Vec3{x, y, z};
                  }},
                 {"quat(axis, angle)", "The rotation by `angle` radians about `axis`.",
                  [](Call&, Vec3 axis, float angle) -> Result<Quat> {
                    if (axis == Vec3{} || !is_finite(angle)) {
                      return Error{ErrorCode::invalid_argument, "the axis must have a length, and the angle be finite"};
                    }
                    return to_quat(AxisAngle{normalize(axis), angle});
                  }},
             });
  api.add<Vec3>({
      {"__add(other)", "", [](Call&, Vec3 a, Vec3 b) { return a + b; }},
      {"__sub(other)", "", [](Call&, Vec3 a, Vec3 b) { return a - b; }},
      {"__mul(other)", "", [](Call&, Factor a, Factor b) { return Vec3(a) * Vec3(b); }},
      {"__div(other)", "", [](Call&, Vec3 a, float b) { return a / b; }},
      {"__unm()", "", [](Call&, Vec3 a) { return -a; }},
      {"__tostring()", "", [](Call&, Vec3 a) { return concatenate("{", a.x, ", ", a.y, ", ", a.z, "}"); }},
      {"dot(other)", "The dot product.", [](Call&, Vec3 a, Vec3 b) { return dot(a, b); }},
      {"cross(other)", "The cross product.", [](Call&, Vec3 a, Vec3 b) { return cross(a, b); }},
      {"length()", "The Euclidean length.", [](Call&, Vec3 a) { return length(a); }},
      {"normalized()", "Of unit length, or zero if it has no direction.", [](Call&, Vec3 a) { return normalize(a); }},
  });
  api.add<Quat>({
      {"__mul(other)", "", [](Call&, Quat a, Quat b) { return a * b; }},
      {"__tostring()", "", [](Call&, Quat a) { return concatenate("{", a.x, ", ", a.y, ", ", a.z, ", ", a.w, "}"); }},
      {"inverse()", "The opposite rotation.", [](Call&, Quat a) { return inverse(a); }},
      {"rotate(vector)", "The vector, turned.", [](Call&, Quat a, Vec3 b) { return rotate(normalize(a), b); }},
  });
}

}  // namespace sinew::lua

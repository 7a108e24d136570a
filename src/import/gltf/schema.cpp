#include "import/gltf/schema.hpp"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "import/source_errors.hpp"

namespace sinew::gltf {
namespace {

using nlohmann::json;

enum class Type { object, array, string, boolean, number, integer };

struct Member;

// What a JSON value must look like.
struct Shape {
  Type type;
  std::vector<Member> members;    // Of an object. One named "*" stands for all, as it does for an array's elements.
  std::size_t length = 0;         // Of an array, if it is fixed.
  const char* indexes = nullptr;  // For an integer: the top-level array that it is an index into.
};

struct Member {
  const char* name;
  Shape shape;
  bool required = false;
};

constexpr bool required = true;

Shape object(std::vector<Member> members) { return {Type::object, std::move(members)}; }
Shape map_of(Shape value) { return object({{"*", std::move(value)}}); }
Shape array_of(Shape element, std::size_t length = 0) { return {Type::array, {{"*", std::move(element)}}, length}; }
Shape index_into(const char* array) { return {.type = Type::integer, .indexes = array}; }
Shape string() { return {Type::string}; }
Shape boolean() { return {Type::boolean}; }
Shape number() { return {Type::number}; }
Shape integer() { return {Type::integer}; }
Shape numbers(std::size_t length = 0) { return array_of(number(), length); }
Member extension_member(const char* name, Shape shape) { return {"extensions", object({{name, std::move(shape)}})}; }

Shape buffer_view_shape() {
  const Shape range = object({{"buffer", index_into("buffers"), required},
                              {"byteOffset", integer()},
                              {"byteLength", integer(), required},
                              {"byteStride", integer()}});
  Shape compressed = range, view = range;
  compressed.members.insert(compressed.members.end(),
                            {{"count", integer(), required}, {"mode", string(), required}, {"filter", string()}});
  view.members.push_back(extension_member("EXT_meshopt_compression", compressed));
  return view;
}

Shape accessor_shape() {
  const Member view{"bufferView", index_into("bufferViews"), required};
  const Member offset{"byteOffset", integer()};
  const Member component_type{"componentType", integer(), required};
  const Member count{"count", integer(), required};
  return object({{"bufferView", view.shape},
                 offset,
                 component_type,
                 count,
                 {"type", string(), required},
                 {"normalized", boolean()},
                 {"sparse", object({count,
                                    {"indices", object({view, offset, component_type}), required},
                                    {"values", object({view, offset}), required}})}});
}

Shape mesh_shape() {
  const Shape attributes = map_of(index_into("accessors"));
  const Shape draco =
      object({{"bufferView", index_into("bufferViews"), required}, {"attributes", map_of(integer()), required}});
  const Shape primitive = object({{"attributes", attributes, required},
                                  {"indices", index_into("accessors")},
                                  {"material", index_into("materials")},
                                  {"mode", integer()},
                                  {"targets", array_of(attributes)},
                                  extension_member("KHR_draco_mesh_compression", draco)});
  return object({{"name", string()}, {"primitives", array_of(primitive)}, {"weights", numbers()}});
}

Shape node_shape() {
  return object({{"name", string()},
                 {"children", array_of(index_into("nodes"))},
                 {"matrix", numbers(16)},
                 {"translation", numbers(3)},
                 {"rotation", numbers(4)},
                 {"scale", numbers(3)},
                 {"mesh", index_into("meshes")},
                 {"skin", index_into("skins")},
                 {"weights", numbers()}});
}

Shape animation_shape() {
  const Shape target = object({{"node", index_into("nodes")},
                               {"path", string(), required},
                               extension_member("KHR_animation_pointer", object({{"pointer", string(), required}}))});
  const Shape channel = object({{"sampler", integer(), required}, {"target", target, required}});
  const Shape sampler = object({{"input", index_into("accessors"), required},
                                {"output", index_into("accessors"), required},
                                {"interpolation", string()}});
  return object({{"name", string()}, {"channels", array_of(channel)}, {"samplers", array_of(sampler)}});
}

Shape material_shape() {
  const Shape transform =
      object({{"offset", numbers(2)}, {"rotation", number()}, {"scale", numbers(2)}, {"texCoord", integer()}});
  const Shape texture = object({{"index", index_into("textures"), required},
                                {"texCoord", integer()},
                                extension_member("KHR_texture_transform", transform)});
  return object({{"name", string()},
                 {"pbrMetallicRoughness", object({{"baseColorFactor", numbers(4)}, {"baseColorTexture", texture}})},
                 {"alphaMode", string()},
                 {"alphaCutoff", number()},
                 {"doubleSided", boolean()},
                 extension_member("KHR_materials_pbrSpecularGlossiness",
                                  object({{"diffuseFactor", numbers(4)}, {"diffuseTexture", texture}}))});
}

Shape document_shape() {
  const Member source{"source", index_into("images")};
  const Member uri{"uri", string()};
  const auto list = [](std::vector<Member> members) { return array_of(object(std::move(members))); };
  return object({
      {"extensionsUsed", array_of(string())},
      {"extensionsRequired", array_of(string())},
      {"buffers", list({uri, {"byteLength", integer(), required}})},
      {"bufferViews", array_of(buffer_view_shape())},
      {"accessors", array_of(accessor_shape())},
      {"images", list({uri, {"bufferView", index_into("bufferViews")}})},
      {"samplers",
       list({{"magFilter", integer()}, {"minFilter", integer()}, {"wrapS", integer()}, {"wrapT", integer()}})},
      {"textures",
       list({source, {"sampler", index_into("samplers")}, extension_member("EXT_texture_webp", object({source}))})},
      {"materials", array_of(material_shape())},
      {"meshes", array_of(mesh_shape())},
      {"nodes", array_of(node_shape())},
      {"skins",
       list({{"joints", array_of(index_into("nodes")), required}, {"inverseBindMatrices", index_into("accessors")}})},
      {"animations", array_of(animation_shape())},
      {"scenes", list({{"nodes", array_of(index_into("nodes"))}})},
      {"scene", integer()},
  });
}

// An error begins where the path to the value ends, and gains that path on its way out: `nodes[3].mesh is 7, but...`.
Error below(const std::string& step, const Error& error) { return make_error(error.code, step, error.message); }

Result<void> check(json& value, const Shape& shape, const json& root);

Result<void> check_integer(json& value, const Shape& shape, const json& root) {
  const double given = value.is_number() ? value.get<double>() : -1;
  if (given < 0 || given != std::floor(given)) return malformed(" must be a whole number from 0 up");
  if (given > std::numeric_limits<int>::max()) {
    return make_error(ErrorCode::limit_exceeded, " is ", given, ", which no file within the limit of ",
                      max_source_gibibytes, " GiB can hold");
  }
  value = static_cast<unsigned>(given);
  if (shape.indexes == nullptr) return {};
  const auto array = root.find(shape.indexes);
  const std::size_t count = array != root.end() && array->is_array() ? array->size() : 0;
  if (given < static_cast<double>(count)) return {};
  return malformed(" is ", value.get<int>(), ", but the file has ", count, " ", shape.indexes);
}

Result<void> check_array(json& value, const Shape& shape, const json& root) {
  if (!value.is_array()) return malformed(" must be an array");
  if (shape.length != 0 && value.size() != shape.length) {
    return malformed(" has ", value.size(), " numbers, but must have ", shape.length);
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    const Result<void> checked = check(value[i], shape.members[0].shape, root);
    if (!checked) return below(concatenate("[", i, "]"), checked.error());
  }
  return {};
}

Result<void> check_object(json& value, const Shape& shape, const json& root) {
  if (!value.is_object()) return malformed(" must be an object");
  auto& given = value.get_ref<json::object_t&>();
  std::erase_if(given, [](const auto& member) { return member.second.is_null(); });
  for (const Member& member : shape.members) {
    auto [first, last] = *member.name == '*' ? std::pair(given.begin(), given.end()) : given.equal_range(member.name);
    if (first == last && member.required) return malformed(".", member.name, " is missing");
    for (; first != last; ++first) {
      const Result<void> checked = check(first->second, member.shape, root);
      if (!checked) return below("." + first->first, checked.error());
    }
  }
  return {};
}

Result<void> check(json& value, const Shape& shape, const json& root) {
  switch (shape.type) {
    case Type::object:
      return check_object(value, shape, root);
    case Type::array:
      return check_array(value, shape, root);
    case Type::integer:
      return check_integer(value, shape, root);
    case Type::string:
      return value.is_string() ? Result<void>() : malformed(" must be a string");
    case Type::boolean:
      return value.is_boolean() ? Result<void>() : malformed(" must be true or false");
    case Type::number:
      break;
  }
  constexpr auto largest_float = static_cast<double>(std::numeric_limits<float>::max());
  if (value.is_number() && std::abs(value.get<double>()) <= largest_float) return {};
  return malformed(" must be a number that fits a 32-bit float");
}

}  // namespace

Result<void> check_schema(json& root) {
  const Result<void> checked = check(root, document_shape(), root);
  if (checked) return {};
  return make_error(checked.error().code, checked.error().message.substr(1), ". Export the file again.");
}

}  // namespace sinew::gltf

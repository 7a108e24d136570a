#include "import/gltf/document.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "import/gltf/extensions.hpp"
#include "import/gltf/schema.hpp"
#include "import/source_errors.hpp"

namespace sinew::gltf {
namespace {

using nlohmann::json;

// Writing JSON out recurses, and so does tinygltf, so depth is checked before anything is built.
Result<void> check_depth(std::string_view text) {
  constexpr int max_depth = 256;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size() && depth <= max_depth; ++i) {
    const char letter = text[i];
    if (letter == '"') in_string = !in_string;
    if (in_string && letter == '\\') ++i;
    if (!in_string && (letter == '[' || letter == '{')) ++depth;
    if (!in_string && (letter == ']' || letter == '}')) --depth;
  }
  if (depth <= max_depth) return {};
  return make_error(ErrorCode::limit_exceeded, "its JSON is nested deeper than the limit of ", max_depth, " levels");
}

// The parser's own words, less its error number and its echo of the input, which can be megabytes of base64.
std::string_view reason_of(const json::exception& exception) {
  std::string_view reason = exception.what();
  reason.remove_prefix(reason.find("] ") + 2);
  return reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 200));
}

Result<json> parse_json(std::string_view text) {
  SINEW_TRY(check_depth(text));
  try {
    return json::parse(text);
  } catch (const json::exception& exception) {
    const auto* syntax = dynamic_cast<const json::parse_error*>(&exception);
    if (syntax != nullptr && syntax->byte > text.size()) {
      return malformed("it is truncated: its JSON stops after ", text.size(), " bytes. Copy or export it again.");
    }
    return malformed("it is not valid JSON in UTF-8: ", reason_of(exception));
  }
}

Result<void> check_version(const json& root) {
  const json::json_pointer pointer("/asset/version");
  if (!root.contains(pointer) || !root[pointer].is_string()) {
    return malformed("it is JSON, but not a glTF file: it has no asset.version string. Export the model as glTF 2.0.");
  }
  const auto& version = root[pointer].get_ref<const std::string&>();
  if (version != "2" && !version.starts_with("2.")) {
    return make_error(ErrorCode::unsupported, "it is glTF ", version, ". Export it as glTF 2.0.");
  }
  const auto least = root["asset"].find("minVersion");
  if (least == root["asset"].end() || !least->is_string() || least->get_ref<const std::string&>() <= "2.0") return {};
  return make_error(ErrorCode::unsupported, "its asset.minVersion asks for a reader of glTF ",
                    least->get_ref<const std::string&>(), ". Export it as glTF 2.0.");
}

// Removes a member from an object, and gives its value or null.
json take(json& object, const char* name) {
  json value = std::move(object[name]);
  object.erase(name);
  return value;
}

// The member of an object, made an empty array if it was absent.
json& list(json& object, const char* name) { return *object.emplace(name, json::array()).first; }

// tinygltf would read every file that is named, wherever it is, and fails on meshopt's buffers without data.
void take_resources(json& root, Document& document) {
  for (const json& buffer : take(root, "buffers")) {
    document.buffers.push_back({buffer.value("uri", ""), buffer["byteLength"].get<std::size_t>()});
  }
  for (const json& image : take(root, "images")) {
    document.images.push_back({image.value("uri", ""), image.value("bufferView", -1)});
  }
}

// tinygltf refuses indices that have no buffer view, as sparse and Draco ones need not.
void list_indices_as_attributes(json& root) {
  for (json& mesh : list(root, "meshes")) {
    for (json& primitive : list(mesh, "primitives")) {
      if (primitive.contains("indices")) primitive["attributes"][indices_attribute] = take(primitive, "indices");
    }
  }
}

// KHR_animation_pointer can spell an ordinary channel as "/nodes/3/rotation".
void resolve_pointer(json& target, std::size_t node_count) {
  constexpr std::string_view prefix = "/nodes/";
  const std::string pointer = target.value(json::json_pointer("/extensions/KHR_animation_pointer/pointer"), "");
  if (!pointer.starts_with(prefix)) return;
  const char* end = pointer.data() + pointer.size();
  std::size_t node = 0;
  const auto [rest, error] = std::from_chars(pointer.data() + prefix.size(), end, node);
  if (error != std::errc() || node >= node_count || *rest != '/') return;
  target = {{"node", node}, {"path", std::string(rest + 1, end)}};
}

void drop_channels_without_node(json& root, Warnings& warnings) {
  const std::size_t node_count = list(root, "nodes").size();
  int index = 0;
  for (json& animation : list(root, "animations")) {
    auto& channels = list(animation, "channels").get_ref<json::array_t&>();
    for (json& channel : channels) resolve_pointer(channel["target"], node_count);
    if (std::erase_if(channels, [](const json& channel) { return !channel["target"].contains("node"); }) > 0) {
      warnings.add(label("clip", index, animation.value("name", "")), ": channels that target no node are left out");
    }
    ++index;
  }
}

// The diffuse colour of the older specular-glossiness model is the nearest thing to a base colour.
void use_diffuse_as_base_color(json& root) {
  const json::json_pointer pointer("/extensions/KHR_materials_pbrSpecularGlossiness");
  for (json& material : list(root, "materials")) {
    if (!material.contains(pointer)) continue;
    for (const auto& [from, to] :
         {std::pair("diffuseFactor", "baseColorFactor"), {"diffuseTexture", "baseColorTexture"}}) {
      if (material[pointer].contains(from)) material["pbrMetallicRoughness"].emplace(to, material[pointer][from]);
    }
  }
}

Result<void> load_model(json root, tinygltf::Model& model) {
  // Faults in cameras and lights, which are not imported, should not stop the rest.
  root.erase("cameras");
  root.erase("extensions");
  const std::string text = root.dump();
  root = nullptr;
  std::string error, ignored;
  if (tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &ignored, text.data(), text.size(), "")) return {};
  error.erase(error.find_last_not_of("\n. ") + 1);
  return malformed("it is not valid glTF: ", error.substr(error.rfind('\n') + 1));
}

}  // namespace

Result<Document> parse_document(std::string_view text, Warnings& warnings) {
  SINEW_ASSIGN(json root, parse_json(text));
  SINEW_TRY(check_version(root));
  SINEW_TRY(check_schema(root));
  SINEW_TRY(check_extensions(list(root, "extensionsRequired"), list(root, "extensionsUsed"), warnings));

  Document document;
  take_resources(root, document);
  list_indices_as_attributes(root);
  drop_channels_without_node(root, warnings);
  use_diffuse_as_base_color(root);
  SINEW_TRY(load_model(std::move(root), document.model));
  return document;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name) {
  static const tinygltf::Value null;
  return object.Has(name) ? object.Get(name) : null;
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  const auto found = extensions.find(name);
  return found != extensions.end() ? found->second : member({}, name);
}

}  // namespace sinew::gltf

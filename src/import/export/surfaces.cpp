#include "import/export/surfaces.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <map>

#include "core/errors.hpp"

namespace sinew::glb {
namespace {

Vec4 saturate(Vec4 c) { return {clamp(c.x, 0, 1), clamp(c.y, 0, 1), clamp(c.z, 0, 1), clamp(c.w, 0, 1)}; }

// Every part of what glTF demands of an attribute, and that a Mesh does not, is put right on the way out.
template <class Element, class Repair>
void add_attribute(const char* name, std::vector<Element> values, Repair repair, Data& data, JsonObjectText& json) {
  if (values.empty()) return;
  std::ranges::transform(values, values.begin(), repair);
  json.add(name, data.add_floats(floats_of(values), sizeof(Element) / sizeof(float), Use::vertices));
}

// Sets of four, in which no joint comes twice and the unused places hold joint 0.
void add_influences(const MeshDef& mesh, Data& data, JsonObjectText& attributes) {
  const std::size_t count = mesh.influence_count, vertex_count = mesh.positions.size();
  std::vector<std::uint16_t> slots = mesh.slots;
  std::vector<float> weights = mesh.weights;
  for (std::size_t first = 0; first < slots.size(); first += count) {
    float sum = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      sum += weights[i];
      const std::size_t twin = std::find(&slots[first], &slots[i], slots[i]) - slots.data();
      if (twin != i) weights[twin] += std::exchange(weights[i], 0);
    }
    for (std::size_t i = first; i < first + count; ++i) weights[i] /= sum;
  }
  for (std::size_t set = 0; set * 4 < count; ++set) {
    std::vector<std::uint16_t> set_slots(vertex_count * 4);
    std::vector<float> set_weights(vertex_count * 4);
    for (std::size_t i = 0; i < set_slots.size(); ++i) {
      const std::size_t place = set * 4 + i % 4, from = i / 4 * count + place;
      if (place >= count || weights[from] == 0) continue;
      set_slots[i] = slots[from];
      set_weights[i] = weights[from];
    }
    attributes.add(concatenate("JOINTS_", set), data.add_joint_sets(set_slots));
    attributes.add(concatenate("WEIGHTS_", set), data.add_floats(set_weights, 4, Use::vertices));
  }
}

std::string write_target(const MeshDef& mesh, const MorphTarget& target, Data& data) {
  std::vector<Vec3> positions = target.positions;
  positions.resize(mesh.positions.size());
  JsonObjectText json;
  json.add("POSITION", data.add_floats(floats_of(positions), 3, Use::vertices, true));
  if (!mesh.normals.empty()) add_attribute("NORMAL", target.normals, std::identity(), data, json);
  if (!mesh.tangents.empty()) add_attribute("TANGENT", target.tangents, std::identity(), data, json);
  return json.text();
}

std::string write_sampler(const TextureSampler& sampler) {
  constexpr int wraps[] = {10497, 33648, 33071};
  constexpr int plain_filters[] = {9729, 9728}, mipmap_filters[] = {9987, 9984};
  JsonObjectText json;
  json.add("wrapS", wraps[static_cast<int>(sampler.wrap_u)]).add("wrapT", wraps[static_cast<int>(sampler.wrap_v)]);
  json.add("magFilter", plain_filters[static_cast<int>(sampler.magnify)]);
  return json.add("minFilter", (sampler.mipmaps ? mipmap_filters : plain_filters)[static_cast<int>(sampler.minify)])
      .text();
}

Result<std::string> write_image(const Texture& texture, Data& data) {
  std::string png;
  const auto append = [](void* file, void* bytes, int size) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_png_to_func(append, &png, texture.width, texture.height, 4, texture.pixels.data(), 0) == 0) {
    return make_error(ErrorCode::limit_exceeded, "there is not enough memory to encode a texture");
  }
  return JsonObjectText()
      .add("mimeType", "image/png")
      .add("bufferView", data.add_view(std::as_bytes(std::span(png))))
      .text();
}

}  // namespace

JsonObjectText write_primitive(const MeshDef& mesh, bool is_textured, Data& data) {
  const auto unit = [](Vec3 v) { return normalize(v, y_axis); };
  const auto unit_tangent = [&](Vec4 v) { return to_vec4(unit(xyz(v)), v.w < 0 ? -1 : 1); };
  std::vector<Vec2> coordinates = mesh.texture_coordinates;
  if (is_textured) coordinates.resize(mesh.positions.size());

  JsonObjectText attributes;
  attributes.add("POSITION", data.add_floats(floats_of(mesh.positions), 3, Use::vertices, true));
  add_attribute("NORMAL", mesh.normals, unit, data, attributes);
  add_attribute("TANGENT", mesh.tangents, unit_tangent, data, attributes);
  add_attribute("TEXCOORD_0", std::move(coordinates), std::identity(), data, attributes);
  add_attribute("COLOR_0", mesh.colors, saturate, data, attributes);
  if (mesh.influence_count > 0) add_influences(mesh, data, attributes);

  JsonObjectText primitive;
  primitive.add("attributes", attributes);
  if (mesh.indices.empty()) {
    primitive.add("mode", 0);  // Points, since there are no triangles.
  } else {
    primitive.add("indices", data.add_indices(mesh.indices));
  }
  JsonArrayText targets;
  for (const MorphTarget& target : mesh.morph_targets) targets.add(write_target(mesh, target, data));
  return primitive.add_array("targets", targets);
}

Result<void> write_materials(std::span<const Material> materials, Data& data, JsonObjectText& root) {
  constexpr std::string_view alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
  JsonArrayText list, textures, samplers, images;
  std::map<const Texture*, int> image_indices;
  for (const Material& material : materials) {
    JsonObjectText surface;
    surface.add("baseColorFactor", saturate(material.base_color)).add("metallicFactor", 0);
    if (const Texture* texture = material.base_color_texture.get()) {
      if (!image_indices.contains(texture)) {
        SINEW_ASSIGN(std::string image, write_image(*texture, data));
        image_indices[texture] = images.add(std::move(image));
      }
      JsonObjectText use;
      use.add("source", image_indices[texture])
          .add("sampler", samplers.add(write_sampler(material.base_color_sampler)));
      surface.add("baseColorTexture", JsonObjectText().add("index", textures.add(use.text())));
    }
    JsonObjectText json;
    json.add("name", material.name).add("pbrMetallicRoughness", surface);
    json.add("alphaMode", alpha_modes[static_cast<int>(material.alpha_mode)]);
    if (material.alpha_mode == AlphaMode::mask) json.add("alphaCutoff", max(material.alpha_cutoff, 0));
    if (material.double_sided) json.add_json("doubleSided", "true");
    list.add(json.text());
  }
  root.add_array("materials", list).add_array("textures", textures);
  root.add_array("samplers", samplers).add_array("images", images);
  return {};
}

}  // namespace sinew::glb

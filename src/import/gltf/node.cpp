#include "import/gltf/node.hpp"

#include <algorithm>
#include <set>

namespace sinew::gltf {
namespace {

Vec3 vec3_at(const std::vector<double>& numbers, std::size_t first = 0) {
  return {static_cast<float>(numbers[first]), static_cast<float>(numbers[first + 1]),
          static_cast<float>(numbers[first + 2])};
}

bool is_sheared(const Mat3& m) {
  const Vec3 x = normalize(m.columns[0]), y = normalize(m.columns[1]), z = normalize(m.columns[2]);
  return max_component(abs(Vec3{dot(x, y), dot(y, z), dot(z, x)})) > 1e-2F;
}

Transform transform_of(const Source& source, int index) {
  const tinygltf::Node& node = source.model.nodes[index];
  if (!node.matrix.empty()) {
    const Mat3 linear{{vec3_at(node.matrix, 0), vec3_at(node.matrix, 4), vec3_at(node.matrix, 8)}};
    if (is_sheared(linear)) source.warnings.add(label("node", index, node.name), ": the shear in its matrix is lost");
    return to_transform(to_mat3x4(linear, vec3_at(node.matrix, 12)));
  }
  Transform transform;
  if (!node.translation.empty()) transform.translation = vec3_at(node.translation);
  if (!node.scale.empty()) transform.scale = vec3_at(node.scale);
  if (!node.rotation.empty()) {
    transform.rotation = to_quat(to_vec4(vec3_at(node.rotation), static_cast<float>(node.rotation[3])));
  }
  return transform;
}

// `extras.tags` is an array of strings, or one string with commas, which is easier to type in a modelling tool.
std::vector<std::string> tags_of(const tinygltf::Node& node) {
  std::vector<std::string> tags;
  std::set<std::string_view> seen;
  const auto add = [&](std::string_view tag) {
    if (!tag.empty() && seen.insert(tag).second) tags.emplace_back(tag);
  };
  add(node.name);
  const tinygltf::Value& given = member(node.extras, "tags");
  for (const tinygltf::Value& tag : given.Get<tinygltf::Value::Array>()) add(tag.Get<std::string>());
  for (std::string_view rest = given.Get<std::string>(); !rest.empty();) {
    rest.remove_prefix(std::min(rest.find_first_not_of(", "), rest.size()));
    const std::string_view tag = rest.substr(0, rest.find(','));
    add(tag.substr(0, tag.find_last_not_of(' ') + 1));
    rest.remove_prefix(tag.size());
  }
  return tags;
}

}  // namespace

Result<PrefabNode> import_node(const Source& source, int index) {
  const tinygltf::Node& node = source.model.nodes[index];
  const Transform local = transform_of(source, index);
  if (!is_finite(local) || dot(local.rotation, local.rotation) < 0.5F) {
    return malformed("its transform is too large for 32-bit floats");
  }
  return PrefabNode{.name = node.name, .source_index = index, .local = local, .tags = tags_of(node)};
}

}  // namespace sinew::gltf

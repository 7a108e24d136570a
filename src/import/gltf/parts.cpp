#include "import/gltf/parts.hpp"

#include <map>
#include <tuple>

#include "asset/piece_codecs.hpp"
#include "import/gltf/primitive.hpp"

namespace sinew::gltf {
namespace {

class PartImporter {
 public:
  PartImporter(const Source& source, const Rig& rig, Prefab& prefab) : source_(source), rig_(rig), prefab_(prefab) {}

  Result<void> add_parts_of(int node_index) {
    const int source_index = prefab_.nodes[node_index].source_index;
    const tinygltf::Node& node = source_.model.nodes[source_index];
    if (node.mesh < 0 || !rig_.hierarchy.in_scene[source_index]) return {};
    const std::string what = label("node", source_index, node.name);

    const std::vector<tinygltf::Primitive>& primitives = source_.model.meshes[node.mesh].primitives;
    for (int index = 0; index < std::ssize(primitives); ++index) {
      const tinygltf::Primitive& primitive = primitives[index];
      if (!primitive.attributes.contains("POSITION")) {
        source_.warnings.add(what, ": primitive ", index, " has no positions, so it is left out");
        continue;
      }
      const bool skinned = node.skin >= 0 && has_influences(primitive);
      if (node.skin >= 0 && !skinned) {
        source_.warnings.add(what, ": primitive ", index, " has no joints or weights, so it moves with its node");
      }
      PrefabPart part{
          .node = node_index,
          .primitive = index,
          .material = primitive.material >= 0 ? primitive.material : static_cast<int>(source_.model.materials.size()),
          .first_morph = primitive.targets.empty() ? -1 : rig_.morphs[source_index].first};
      SINEW_ASSIGN(part.mesh, mesh_of(node.mesh, index, skinned));
      if (skinned) {
        SINEW_ASSIGN(part.binding, within(binding_for(node.skin, *part.mesh), what));
      }
      prefab_.parts.push_back(std::move(part));
    }
    return {};
  }

 private:
  Result<std::shared_ptr<const Mesh>> mesh_of(int mesh, int primitive, bool skinned) {
    std::shared_ptr<const Mesh>& known = meshes_[{mesh, primitive, skinned}];
    if (!known) {
      SINEW_ASSIGN(known, import_primitive(source_, mesh, primitive, skinned));
    }
    return known;
  }

  // Some exporters write one skin again for each mesh. Merging them saves a matrix array for each, every frame.
  Result<int> binding_for(int skin, const Mesh& mesh) {
    const SkinBindingDef& def = rig_.skins[skin];
    if (def.joints.empty() || mesh.slot_count() > std::ssize(def.joints)) {
      return malformed("its vertices name ", mesh.slot_count(), " joints, but skin ", skin, " has ", def.joints.size());
    }
    if (const auto known = bindings_by_skin_.find(skin); known != bindings_by_skin_.end()) return known->second;
    SINEW_ASSIGN(std::shared_ptr<const SkinBinding> binding, SkinBinding::create(def));
    Bytes content;
    ByteWriter writer(content);
    write_binding(*binding, writer);
    const std::string key(reinterpret_cast<const char*>(content.data()), content.size());
    const auto [entry, is_new] = bindings_by_content_.try_emplace(key, prefab_.bindings.size());
    if (is_new) prefab_.bindings.push_back(std::move(binding));
    return bindings_by_skin_[skin] = entry->second;
  }

  const Source& source_;
  const Rig& rig_;
  Prefab& prefab_;
  std::map<std::tuple<int, int, bool>, std::shared_ptr<const Mesh>> meshes_;
  std::map<int, int> bindings_by_skin_;
  std::map<std::string, int> bindings_by_content_;
};

}  // namespace

Result<void> import_parts(const Source& source, const Rig& rig, Prefab& prefab) {
  PartImporter importer(source, rig, prefab);
  for (int node = 0; node < std::ssize(prefab.nodes); ++node) SINEW_TRY(importer.add_parts_of(node));
  return {};
}

}  // namespace sinew::gltf

#include "inspection.hpp"

#include <fmt/core.h>

#include <set>

#include "messages.hpp"
#include "sinew/asset/pieces.hpp"
#include "sinew/asset/state_graph.hpp"
#include "sinew/geometry/triangle_mesh.hpp"
#include "sinew/import/ragdoll_file.hpp"
#include "sinew/import/state_graph.hpp"

namespace sinew::cli {
namespace {

Inspection describe(const std::shared_ptr<const Skeleton>& skeleton) { return {.prefab = {.skeleton = skeleton}}; }
Inspection describe(const std::shared_ptr<const SkinBinding>& binding) {
  return {.prefab = {.skeleton = binding->skeleton(), .bindings = {binding}}};
}
Inspection describe(const std::shared_ptr<const Mesh>& mesh) { return {.meshes = {mesh}}; }
Inspection describe(const std::shared_ptr<const Texture>& texture) { return {.textures = {texture}}; }
Inspection describe(const Shape& collider) { return {.prefab = {.colliders = {collider}}}; }
Inspection describe(const StateGraphDef& graph) { return {.state_graph = graph}; }
Inspection describe(const RagdollDescription& ragdoll) { return {.ragdoll = ragdoll}; }
Inspection describe(const ImportedPrefab& imported) {
  Inspection inspection = inspect_prefab(imported.prefab);
  inspection.warnings = imported.warnings;
  return inspection;
}

template <class Loaded>
Result<Inspection> describe(const Result<Loaded>& loaded) {
  if (!loaded) return loaded.error();
  return describe(*loaded);
}

template <class... Arrays>
std::size_t bytes_in(const Arrays&... arrays) {
  return (std::span(arrays).size_bytes() + ...);
}

}  // namespace

Inspection inspect_prefab(Prefab prefab) {
  Inspection inspection{.prefab = std::move(prefab)};
  std::set<const void*> seen;
  for (const PrefabPart& part : inspection.prefab.parts) {
    if (seen.insert(part.mesh.get()).second) inspection.meshes.push_back(part.mesh);
  }
  for (const Material& material : inspection.prefab.materials) {
    const auto& texture = material.base_color_texture;
    if (texture && seen.insert(texture.get()).second) inspection.textures.push_back(texture);
  }
  return inspection;
}

Result<Inspection> inspect_file(const std::filesystem::path& file, const ImportDef& def) {
  const std::filesystem::path extension = file.extension();
  if (extension == ".skeleton") return describe(load_skeleton(file));
  if (extension == ".binding") return describe(load_binding(file));
  if (extension == ".mesh") return describe(load_mesh(file));
  if (extension == ".texture") return describe(load_texture(file));
  if (extension == ".collider") return describe(load_collider(file));
  std::error_code ignored;
  if (extension == ".graph" || exists(file / "states.graph", ignored)) return describe(load_state_graph(file));
  if (is_state_graph_source(file)) return describe(import_state_graph(file));
  if (extension == ".ragdoll" || exists(file / "parts.ragdoll", ignored)) return describe(load_ragdoll(file));
  if (is_ragdoll_source(file)) return describe(import_ragdoll(file));
  return describe(open_prefab(file, def));
}

std::string clip_summary(const Prefab& prefab) {
  std::size_t bytes = 0;
  float worst = 0;
  for (const auto& clip : prefab.clips) {
    bytes += clip->size_in_bytes();
    worst = max(worst, error_in_millimetres(*clip));
  }
  return fmt::format("{}, error up to {:.3f} mm", size_text(bytes), worst);
}

std::size_t size_in_bytes(const Mesh& mesh) {
  const MeshDef& def = mesh.def();
  std::size_t bytes = bytes_in(def.positions, def.normals, def.tangents, def.texture_coordinates, def.colors,
                               def.indices, def.slots, def.weights);
  for (const MorphTarget& target : def.morph_targets)
    bytes += bytes_in(target.positions, target.normals, target.tangents);
  return bytes;
}

ColliderSummary summarize(const Shape& collider) {
  if (const ConvexHull* hull = collider.hull())
    return {"hull", hull->vertices().size(), hull->face_count(), 0, hull->bounds()};
  const TriangleMesh& mesh = *collider.mesh();
  return {"mesh", mesh.vertices().size(), mesh.triangle_count(), mesh.dropped_count(), mesh.bounds()};
}

std::vector<std::string> clips_of(const StateDef& state) {
  std::vector<std::string> clips;
  if (!state.clip.empty()) clips.push_back(state.clip);
  for (const BlendSampleDef& sample : state.samples) clips.push_back(sample.clip);
  return clips;
}

std::string_view name_of(AlphaMode mode) {
  return mode == AlphaMode::opaque ? "opaque" : mode == AlphaMode::mask ? "mask" : "blend";
}

}  // namespace sinew::cli

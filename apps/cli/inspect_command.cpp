#include "inspect_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "json_output.hpp"
#include "messages.hpp"

// Names come last in each table, so that no name, however long or wide its letters, upsets the columns.

namespace sinew::cli {
namespace {

void print_skeleton(const Skeleton& skeleton) {
  constexpr int deepest_indent = 24;
  if (skeleton.joint_count() > 0) fmt::print("\n{}\n", count_of(skeleton.joint_count(), "joint", "joints"));
  std::vector<int> depths;
  for (const int parent : skeleton.parents()) {
    const std::size_t joint = depths.size();
    depths.push_back(parent < 0 ? 0 : std::min(depths[parent] + 1, deepest_indent));
    fmt::print("{:7}  {:{}}{}\n", joint, "", 2 * depths.back(), skeleton.joint_names()[joint]);
  }
  if (skeleton.morph_count() == 0) return;
  fmt::print("\n{}\n  index  weight  name\n", count_of(skeleton.morph_count(), "morph", "morphs"));
  for (int morph = 0; morph < skeleton.morph_count(); ++morph) {
    fmt::print("{:7}{:8.3f}  {}\n", morph, skeleton.rest_pose().morph_weights()[morph], skeleton.morph_names()[morph]);
  }
}

void print_clips(const Prefab& prefab) {
  if (prefab.clips.empty()) return;
  fmt::print("\n{}: {} on a 1.8 m rig\n", count_of(prefab.clips.size(), "clip", "clips"), clip_summary(prefab));
  fmt::print("  index   seconds     bytes  error mm  name\n");
  for (int index = 0; const auto& clip : prefab.clips) {
    fmt::print("{:7}{:10.3f}{:10}{:10.3f}  {}\n", index++, clip->duration(), clip->size_in_bytes(),
               error_in_millimetres(*clip), clip->name());
  }
}

void print_bindings(const Prefab& prefab) {
  if (prefab.bindings.empty()) return;
  fmt::print("\n{}\n  index   slots\n", count_of(prefab.bindings.size(), "binding", "bindings"));
  for (int index = 0; const auto& binding : prefab.bindings) fmt::print("{:7}{:8}\n", index++, binding->slot_count());
}

void print_meshes(std::span<const std::shared_ptr<const Mesh>> meshes) {
  if (meshes.empty()) return;
  fmt::print("\n{}\n", count_of(meshes.size(), "mesh", "meshes"));
  fmt::print("  vertices  triangles  influences  morphs     bytes  name\n");
  for (const auto& mesh : meshes) {
    const MeshDef& def = mesh->def();
    fmt::print("{:10}{:11}{:12}{:8}{:10}  {}\n", mesh->vertex_count(), def.indices.size() / 3, def.influence_count,
               def.morph_targets.size(), size_in_bytes(*mesh), def.name);
  }
}

void print_materials(const Prefab& prefab) {
  if (prefab.materials.empty()) return;
  fmt::print("\n{}\n", count_of(prefab.materials.size(), "material", "materials"));
  fmt::print("  base colour          alpha   texture  name\n");
  for (const Material& material : prefab.materials) {
    const Vec4 color = material.base_color;
    fmt::print("  {:.2f} {:.2f} {:.2f} {:.2f}  {:8}{:9}{}\n", color.x, color.y, color.z, color.w,
               name_of(material.alpha_mode), material.base_color_texture ? "yes" : "no", material.name);
  }
}

void print_ragdoll(const RagdollDescription& ragdoll) {
  float shares = 0;
  for (const RagdollPart& part : ragdoll.parts) shares += part.mass_share;
  fmt::print("\n{}, {} kg; {} ignored; angles in degrees\n", count_of(ragdoll.parts.size(), "part", "parts"),
             ragdoll.mass, count_of(ragdoll.ignored_pairs.size(), "pair", "pairs"));
  fmt::print("  index  parent      kg       twist     swing y     swing z  joint\n");
  for (int index = 0; const RagdollPart& part : ragdoll.parts) {
    const bool has_parent = part.parent >= 0;
    fmt::print("{:7}{:>8}{:8.2f}", index++, has_parent ? std::to_string(part.parent) : "",
               ragdoll.mass * part.mass_share / shares);
    for (const AngleRange range : {part.link.twist, part.link.swing_y, part.link.swing_z}) {
      fmt::print("{:>12}", has_parent ? fmt::format("{:.0f} {:4.0f}", degrees(range.low), degrees(range.high)) : "");
    }
    fmt::print("  {}\n", part.joint);
  }
}

void print_textures(std::span<const std::shared_ptr<const Texture>> textures) {
  if (textures.empty()) return;
  fmt::print("\n{}\n  width  height     bytes\n", count_of(textures.size(), "texture", "textures"));
  for (const auto& texture : textures) {
    fmt::print("{:7}{:8}{:10}\n", texture->width, texture->height, texture->pixels.size());
  }
}

void print_colliders(std::span<const Shape> colliders) {
  if (colliders.empty()) return;
  fmt::print("\n{}\n", count_of(colliders.size(), "collider", "colliders"));
  fmt::print("  kind  vertices     faces  dropped  size in metres\n");
  for (const Shape& collider : colliders) {
    const ColliderSummary summary = summarize(collider);
    const Vec3 size = summary.bounds.upper - summary.bounds.lower;
    fmt::print("  {}{:10}{:10}{:9}  {:.3f} x {:.3f} x {:.3f}\n", summary.kind, summary.vertices, summary.faces,
               summary.dropped_triangles, size.x, size.y, size.z);
  }
}

void print_state_graph(const StateGraphDef& graph) {
  fmt::print("\n{}\n", count_of(graph.parameters.size(), "parameter", "parameters"));
  for (const ParameterDef& parameter : graph.parameters) {
    fmt::print("  {:8}{:8}  {}\n", parameter.is_trigger ? "trigger" : "number", parameter.value, parameter.name);
  }
  fmt::print("\n{}\n", count_of(graph.states.size(), "state", "states"));
  for (const StateDef& state : graph.states) fmt::print("  {}: {}\n", state.name, fmt::join(clips_of(state), ", "));
  fmt::print("\n{}\n", count_of(graph.transitions.size(), "transition", "transitions"));
  for (const TransitionDef& transition : graph.transitions) {
    fmt::print("  {} -> {}\n", transition.from.empty() ? "(any)" : transition.from, transition.to);
  }
}

void print_text(const std::string& file, const Inspection& inspection) {
  const Prefab& prefab = inspection.prefab;
  fmt::print("{}", file);
  if (!prefab.nodes.empty()) {
    fmt::print(": {}, {}", count_of(prefab.nodes.size(), "node", "nodes"),
               count_of(prefab.parts.size(), "part", "parts"));
  }
  fmt::print("\n");
  if (prefab.skeleton) print_skeleton(*prefab.skeleton);
  if (inspection.state_graph) print_state_graph(*inspection.state_graph);
  if (inspection.ragdoll) print_ragdoll(*inspection.ragdoll);
  print_clips(prefab);
  print_bindings(prefab);
  print_meshes(inspection.meshes);
  print_materials(prefab);
  print_textures(inspection.textures);
  print_colliders(prefab.colliders);
}

}  // namespace

Result<void> run_inspect(const InspectOptions& options) {
  ThreadPool pool;
  ImportDef def = options.import;
  def.jobs = &pool;
  const Result<Inspection> inspection = inspect_file(options.file, def);
  if (!inspection) return inspection.error();
  print_warnings(inspection->warnings);
  options.json ? print_json(options.file, *inspection) : print_text(options.file, *inspection);
  return {};
}

}  // namespace sinew::cli

#include "json_output.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "sinew/import/ragdoll_file.hpp"

namespace sinew::cli {
namespace {

// Members stay in the order given, and numbers are floats, so that each prints with no more digits than it has.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

void print(const Json& json, int indent) {
  fmt::print("{}\n", json.dump(indent, ' ', false, Json::error_handler_t::replace));
}

// An array of `describe(item, index)` for each item.
template <class Items, class Describe>
Json list(const Items& items, Describe describe) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(describe(item, array.size()));
  return array;
}

Json index_or_null(int index) { return index >= 0 ? Json(index) : Json(); }

// The place of each piece in a list of distinct ones.
template <class Piece>
std::map<const Piece*, int> index_pieces(const std::vector<std::shared_ptr<const Piece>>& pieces) {
  std::map<const Piece*, int> indices{{nullptr, -1}};
  for (int index = 0; const auto& piece : pieces) indices[piece.get()] = index++;
  return indices;
}

void add_skeleton(const Skeleton* skeleton, Json& json) {
  json["joints"] = json["morphs"] = Json::array();
  if (skeleton == nullptr) return;
  json["joints"] = list(skeleton->joint_names(), [&](const std::string& name, std::size_t joint) {
    return Json{{"name", name}, {"parent", index_or_null(skeleton->parents()[joint])}};
  });
  json["morphs"] = list(skeleton->morph_names(), [&](const std::string& name, std::size_t morph) {
    return Json{{"name", name}, {"weight", skeleton->rest_pose().morph_weights()[morph]}};
  });
}

void add_pieces(const Inspection& inspection, Json& json) {
  json["clips"] = list(inspection.prefab.clips, [](const auto& clip, std::size_t) {
    return Json{{"name", clip->name()},
                {"duration", clip->duration()},
                {"bytes", clip->size_in_bytes()},
                {"error_mm", error_in_millimetres(*clip)}};
  });
  json["bindings"] = list(inspection.prefab.bindings, [](const auto& binding, std::size_t) {
    return Json{{"slots", binding->slot_count()}};
  });
  json["meshes"] = list(inspection.meshes, [](const auto& mesh, std::size_t) {
    const MeshDef& def = mesh->def();
    return Json{{"name", def.name},
                {"vertices", mesh->vertex_count()},
                {"triangles", def.indices.size() / 3},
                {"influences", def.influence_count},
                {"morph_targets", def.morph_targets.size()},
                {"bytes", size_in_bytes(*mesh)}};
  });
  json["textures"] = list(inspection.textures, [](const auto& texture, std::size_t) {
    return Json{{"width", texture->width}, {"height", texture->height}, {"bytes", texture->pixels.size()}};
  });
  json["colliders"] = list(inspection.prefab.colliders, [](const Shape& collider, std::size_t) {
    const ColliderSummary summary = summarize(collider);
    const auto& [lower, upper] = summary.bounds;
    return Json{{"kind", summary.kind},
                {"vertices", summary.vertices},
                {"faces", summary.faces},
                {"dropped_triangles", summary.dropped_triangles},
                {"lower", {lower.x, lower.y, lower.z}},
                {"upper", {upper.x, upper.y, upper.z}}};
  });
}

void add_prefab(const Inspection& inspection, Json& json) {
  const auto textures = index_pieces(inspection.textures);
  const auto meshes = index_pieces(inspection.meshes);
  json["materials"] = list(inspection.prefab.materials, [&](const Material& material, std::size_t) {
    const Vec4 color = material.base_color;
    return Json{{"name", material.name},
                {"base_color", {color.x, color.y, color.z, color.w}},
                {"texture", index_or_null(textures.at(material.base_color_texture.get()))},
                {"alpha_mode", name_of(material.alpha_mode)},
                {"double_sided", material.double_sided}};
  });
  json["nodes"] = list(inspection.prefab.nodes, [](const PrefabNode& node, std::size_t) {
    return Json{{"name", node.name},
                {"source_index", index_or_null(node.source_index)},
                {"parent", index_or_null(node.parent)},
                {"joint", index_or_null(node.joint)},
                {"tags", node.tags}};
  });
  json["parts"] = list(inspection.prefab.parts, [&](const PrefabPart& part, std::size_t) {
    return Json{{"node", part.node},
                {"mesh", meshes.at(part.mesh.get())},
                {"material", part.material},
                {"binding", index_or_null(part.binding)}};
  });
}

void add_state_graph(const StateGraphDef& graph, Json& json) {
  json["parameters"] = list(graph.parameters, [](const ParameterDef& parameter, std::size_t) {
    return Json{{"name", parameter.name}, {"value", parameter.value}, {"trigger", parameter.is_trigger}};
  });
  json["states"] = list(graph.states, [](const StateDef& state, std::size_t) {
    return Json{{"name", state.name}, {"clips", clips_of(state)}};
  });
  json["transitions"] = list(graph.transitions, [](const TransitionDef& transition, std::size_t) {
    return Json{{"from", transition.from.empty() ? Json() : Json(transition.from)}, {"to", transition.to}};
  });
}

Json column_major(const Mat3x4& matrix) {
  Json numbers = Json::array();
  for (const Vec4 column : to_mat4(matrix).columns)
    numbers.insert(numbers.end(), {column.x, column.y, column.z, column.w});
  return numbers;
}

}  // namespace

void print_json(const std::string& file, const Inspection& inspection) {
  Json json{{"file", file}};
  add_skeleton(inspection.prefab.skeleton.get(), json);
  add_pieces(inspection, json);
  add_prefab(inspection, json);
  if (inspection.state_graph) add_state_graph(*inspection.state_graph, json["state_graph"]);
  if (inspection.ragdoll) json["ragdoll"] = Json::parse(*format_ragdoll(*inspection.ragdoll));
  json["warnings"] = inspection.warnings;
  print(json, 2);
}

void print_json(const PosedModel& model) {
  Json json;
  json["nodes"] = list(model.nodes, [](const PosedModel::Node& node, std::size_t) {
    return Json{{"index", node.index}, {"name", node.name}, {"world", column_major(node.world)}};
  });
  json["morphs"] = list(model.morph_weights, [](const auto& morph, std::size_t) {
    return Json{{"name", morph.first}, {"weight", morph.second}};
  });
  json["primitives"] = list(model.primitives, [](const PosedModel::Primitive& primitive, std::size_t) {
    return Json{{"node", primitive.node},
                {"primitive", primitive.primitive},
                {"positions", list(primitive.positions, [](Vec3 at, std::size_t) {
                   return Json{at.x, at.y, at.z};
                 })}};
  });
  print(json, -1);
}

}  // namespace sinew::cli

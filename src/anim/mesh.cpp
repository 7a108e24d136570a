#include "sinew/anim/mesh.hpp"

#include <algorithm>
#include <limits>

#include "anim/skinning/skinning_plan.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

template <class... Parts>
Error invalid_mesh(const Parts&... parts) {
  return make_error(ErrorCode::invalid_argument, parts...);
}

template <class Value>
Result<void> check_attribute(const std::vector<Value>& values, std::size_t vertex_count, std::string_view name) {
  if (!values.empty() && values.size() != vertex_count) {
    return invalid_mesh("it has ", vertex_count, " vertices but ", values.size(), " ", name);
  }
  const auto bad = std::find_if(values.begin(), values.end(), [](Value value) { return !is_finite(value); });
  if (bad != values.end()) return invalid_mesh("entry ", bad - values.begin(), " of its ", name, " is not finite");
  return {};
}

Result<void> check_attributes(const MeshDef& def) {
  const std::size_t count = def.positions.size();
  constexpr std::size_t max_vertices = std::numeric_limits<int>::max() / Mesh::max_influences;
  if (count > max_vertices) {
    return make_error(ErrorCode::limit_exceeded, "it has ", count, " vertices; the limit is ", max_vertices);
  }
  SINEW_TRY(check_attribute(def.positions, count, "positions"));
  SINEW_TRY(check_attribute(def.normals, count, "normals"));
  SINEW_TRY(check_attribute(def.tangents, count, "tangents"));
  SINEW_TRY(check_attribute(def.texture_coordinates, count, "texture coordinates"));
  SINEW_TRY(check_attribute(def.colors, count, "colors"));
  for (const MorphTarget& target : def.morph_targets) {
    SINEW_TRY(check_attribute(target.positions, count, "morph positions"));
    SINEW_TRY(check_attribute(target.normals, count, "morph normals"));
    SINEW_TRY(check_attribute(target.tangents, count, "morph tangents"));
  }
  return {};
}

Result<void> check_triangles(const MeshDef& def) {
  if (def.indices.size() % 3 != 0) return invalid_mesh("its ", def.indices.size(), " indices are not whole triangles");
  for (const std::uint32_t index : def.indices) {
    if (index >= def.positions.size())
      return invalid_mesh("a triangle uses vertex ", index, " of ", def.positions.size());
  }
  return {};
}

Result<void> check_influences(const MeshDef& def) {
  if (def.influence_count < 0 || def.influence_count > Mesh::max_influences) {
    return invalid_mesh("it has ", def.influence_count, " influences a vertex; the limit is ", Mesh::max_influences);
  }
  const std::size_t count = def.positions.size() * def.influence_count;
  if (def.slots.size() != count || def.weights.size() != count) {
    return invalid_mesh("it needs ", count, " slots and weights, but has ", def.slots.size(), " and ",
                        def.weights.size());
  }
  for (std::size_t first = 0; first < count; first += def.influence_count) {
    float sum = 0, least = 0;
    for (int influence = 0; influence < def.influence_count; ++influence) {
      sum += def.weights[first + influence];
      least = min(least, def.weights[first + influence]);
    }
    if (least < 0 || !(abs(sum - 1) <= 1e-3F)) {
      return invalid_mesh("the weights of vertex ", first / def.influence_count, " are negative or do not sum to 1");
    }
  }
  return {};
}

}  // namespace

Result<std::shared_ptr<const Mesh>> Mesh::create(MeshDef def) {
  for (const auto check : {check_attributes, check_triangles, check_influences}) {
    if (const Result<void> checked = check(def); !checked) {
      return with_context(concatenate("mesh \"", def.name, "\""), checked.error());
    }
  }
  Mesh mesh;
  if (!def.slots.empty()) mesh.slot_count_ = *std::max_element(def.slots.begin(), def.slots.end()) + 1;
  mesh.skinning_plan_ = SkinningPlan::create(def);
  mesh.def_ = std::move(def);
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace sinew

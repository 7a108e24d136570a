#include "lua/api.hpp"

namespace sinew::lua {

SINEW_LUA_TYPE(NodeId, id_type("Node", scene_contains<NodeId>))
SINEW_LUA_CHOICE(Inheritance, "all", "position_and_rotation", "position")
SINEW_LUA_RECORD(NodeDef, it.local.translation, it.local.rotation, it.local.scale, it.parent, it.body, it.inherits)

namespace {

template <auto matrix_of>
Result<Transform> node_transform(Call& call, NodeId node) {
  SINEW_ASSIGN(const Mat3x4 matrix, (scene_of(call).*matrix_of)(node));
  return to_transform(matrix);
}

Result<std::optional<NodeId>> parent_of_node(Call& call, NodeId node) {
  SINEW_ASSIGN(const NodeId parent, scene_of(call).parent(node));
  return parent ? std::optional(parent) : std::nullopt;
}

Result<Vec3> point_to_world(Call& call, NodeId node, Vec3 point) {
  SINEW_ASSIGN(const Mat3x4 matrix, scene_of(call).world_matrix(node));
  return transform_point(matrix, point);
}

Result<Vec3> point_to_local(Call& call, NodeId node, Vec3 point) {
  SINEW_ASSIGN(const Mat3x4 matrix, scene_of(call).world_matrix(node));
  if (determinant(to_mat3(matrix)) == 0) return Error{ErrorCode::invalid_argument, "the node is scaled to nothing"};
  return transform_point(inverse(matrix), point);
}

}  // namespace

void add_nodes(Api& api) {
  api.add<WorldRef>(
      {{"create_node(def?)", "It hangs from a parent, from a body or from the world.", direct<&Scene::create_node>}});
  api.add<NodeId>({
      {"destroy()", "For a node from `create_node`.", direct<&Scene::destroy_node>},
      {"parent()", "Nil if it hangs from a body or from the world.", parent_of_node},
      {"set_parent(parent?, inherits?)", "With no parent it hangs from the world.", direct<&Scene::set_parent>},
      {"follow_body(body, inherits?)", "Hangs it from a body.", direct<&Scene::follow_body>},
      {"local_transform()", "Relative to what it hangs from.", direct<&Scene::local_transform>},
      {"set_local_transform(transform)", "Refused for a joint.", direct<&Scene::set_local_transform>},
      {"world_transform()", "As of the last tick: for game logic.", node_transform<&Scene::world_matrix>},
      {"displayed_transform()", "Between the last two ticks: for a camera.", node_transform<&Scene::displayed_matrix>},
      {"to_world(point)", "From its space to the world's.", point_to_world},
      {"to_local(point)", "From the world's space to its own.", point_to_local},
  });
}

}  // namespace sinew::lua

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "scene/scene_state.hpp"

namespace sinew {
namespace {

Result<void> check_transform(const Transform& transform) {
  if (!is_finite(transform)) return make_error(ErrorCode::invalid_argument, "a node's transform must be finite");
  const float length_squared = dot(transform.rotation, transform.rotation);
  if (!(length_squared > 1e-30F) || !is_finite(length_squared)) {
    return make_error(ErrorCode::invalid_argument, "a node's rotation is too far from unit length to be normalised");
  }
  return {};
}

Transform normalized(const Transform& transform) {
  return {transform.translation, normalize(transform.rotation), transform.scale};
}

Result<void> check_body(const World& world, BodyId body) {
  if (world.contains(body)) return {};
  return make_error(ErrorCode::stale_id, "the body for a node to follow was destroyed, or never existed");
}

Result<void> check_inheritance(Inheritance inherits) {
  if (inherits <= Inheritance::position) return {};
  return make_error(ErrorCode::invalid_argument, "there is no kind of inheritance ", static_cast<int>(inherits));
}

}  // namespace

Result<void> Scene::State::check(NodeId node) const {
  if (tree.contains(node)) return {};
  return make_error(ErrorCode::stale_id, "the node was destroyed, or never existed");
}

Result<void> Scene::State::check_movable(NodeId node) const {
  SINEW_TRY(check(node));
  const Skin* skin = tree[node].skin;
  if (skin == nullptr) return {};
  return make_error(ErrorCode::invalid_argument, "the node is the joint \"",
                    skin->skeleton()->joint_names()[tree[node].joint],
                    "\", which its skin places. Attach a controller to the skin, or move the instance's root.");
}

Result<void> Scene::State::check(const NodeDef& def) const {
  if (def.parent && def.body) {
    return make_error(ErrorCode::invalid_argument, "a node can hang from a parent or from a body, but not from both");
  }
  if (def.parent) SINEW_TRY(check(def.parent));
  if (def.body) SINEW_TRY(check_body(world, def.body));
  SINEW_TRY(check_inheritance(def.inherits));
  return check_transform(def.local);
}

NodeId Scene::State::insert_node(const NodeDef& def) {
  const NodeId node = tree.insert({.local = normalized(def.local)});
  tree.hang(node, def.parent, def.body, def.inherits);
  return node;
}

bool Scene::contains(NodeId node) const { return state_->tree.contains(node); }

Result<NodeId> Scene::create_node(const NodeDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(state_->check(def));
  return state_->insert_node(def);
}

Result<void> Scene::destroy_node(NodeId node) {
  const StandardFloatMode float_mode;
  SINEW_TRY(state_->check(node));
  if (state_->tree[node].owner) {
    return make_error(ErrorCode::invalid_argument, "the node is part of an instance, and is destroyed only with it");
  }
  state_->tree.erase({&node, 1});
  state_->display.note_new_structure();
  return {};
}

Result<void> Scene::set_local_transform(NodeId node, const Transform& local) {
  const StandardFloatMode float_mode;
  SINEW_TRY(state_->check_movable(node));
  SINEW_TRY(check_transform(local));
  state_->tree[node].local = normalized(local);
  state_->display.note_movement();
  return {};
}

Result<void> Scene::set_parent(NodeId node, NodeId parent, Inheritance inherits) {
  SINEW_TRY(check_inheritance(inherits));
  SINEW_TRY(state_->check_movable(node));
  if (parent) SINEW_TRY(state_->check(parent));
  if (state_->tree.is_within(parent, node)) {
    return make_error(ErrorCode::invalid_argument,
                      "a node cannot hang from itself or from one below it: that would make a cycle");
  }
  state_->tree.hang(node, parent, {}, inherits);
  state_->display.note_new_structure();
  return {};
}

Result<void> Scene::follow_body(NodeId node, BodyId body, Inheritance inherits) {
  SINEW_TRY(check_inheritance(inherits));
  SINEW_TRY(state_->check_movable(node));
  SINEW_TRY(check_body(state_->world, body));
  state_->tree.hang(node, {}, body, inherits);
  state_->display.note_new_structure();
  return {};
}

Result<NodeId> Scene::parent(NodeId node) const {
  SINEW_TRY(state_->check(node));
  return state_->tree[node].parent;
}

Result<Transform> Scene::local_transform(NodeId node) const {
  SINEW_TRY(state_->check(node));
  return state_->tree.local_transform(node);
}

Result<Mat3x4> Scene::world_matrix(NodeId node) const {
  const StandardFloatMode float_mode;
  SINEW_TRY(state_->check(node));
  return state_->tree.world_matrix(node);
}

Result<Mat3x4> Scene::displayed_matrix(NodeId node) const {
  const StandardFloatMode float_mode;
  SINEW_TRY(state_->check(node));
  return state_->tree.displayed_matrix(node, state_->clock.fraction());
}

}  // namespace sinew

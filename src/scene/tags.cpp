#include <algorithm>

#include "core/errors.hpp"
#include "scene/scene_state.hpp"

namespace sinew {
namespace {

constexpr std::string_view default_controller_tag = "animation";

template <class Container, class Value>
bool includes(const Container& values, const Value& value) {
  return std::find(values.begin(), values.end(), value) != values.end();
}

}  // namespace

Result<Tagged> Scene::find_tagged(InstanceId instance, std::string_view tag) const {
  SINEW_TRY(state_->check(instance));
  const InstanceState& found = state_->instances[instance.index];
  const Prefab& prefab = found.blueprint->prefab();

  Tagged tagged;
  if (tag.empty()) return tagged;  // A node with no name does not have the empty one.
  for (std::size_t index = 0; index < prefab.nodes.size(); ++index) {
    const PrefabNode& node = prefab.nodes[index];
    const bool is_that_joint = node.joint >= 0 && prefab.skeleton->joint_names()[node.joint] == tag;
    if (is_that_joint || node.name == tag || includes(node.tags, tag)) tagged.nodes.push_back(found.nodes[index]);
  }
  for (const UserTag& added : found.tags) {
    if (added.tag == tag && contains(added.node)) tagged.nodes.push_back(added.node);
  }
  if (tag == default_controller_tag) tagged.controllers.push_back(found.player);
  return tagged;
}

Result<NodeId> Scene::find_node(InstanceId instance, std::string_view tag) const {
  SINEW_ASSIGN(const Tagged tagged, find_tagged(instance, tag));
  if (!tagged.nodes.empty()) return tagged.nodes.front();
  return make_error(ErrorCode::not_found, state_->instances[instance.index].blueprint->prefab().name,
                    ": no node is named or tagged \"", tag, "\"");
}

Result<void> Scene::add_tag(InstanceId instance, std::string_view tag, NodeId node) {
  SINEW_ASSIGN(const Tagged tagged, find_tagged(instance, tag));
  SINEW_TRY(state_->check(node));
  if (tag.empty()) return make_error(ErrorCode::invalid_argument, "a tag cannot be empty");
  if (includes(tagged.nodes, node)) return {};

  std::pmr::vector<UserTag>& tags = state_->instances[instance.index].tags;
  std::erase_if(tags, [this](const UserTag& added) { return !contains(added.node); });
  tags.push_back({std::pmr::string(tag, state_->allocator), node});
  return {};
}

Result<void> Scene::remove_tag(InstanceId instance, std::string_view tag, NodeId node) {
  SINEW_TRY(state_->check(instance));
  SINEW_TRY(state_->check(node));
  const auto matches = [&](const UserTag& added) { return added.tag == tag && added.node == node; };
  if (std::erase_if(state_->instances[instance.index].tags, matches) > 0) return {};
  return make_error(ErrorCode::not_found, "the tag \"", tag, "\" was not added to this node");
}

}  // namespace sinew

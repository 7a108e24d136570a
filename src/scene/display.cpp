#include "scene/display.hpp"

#include "anim/skin_stages.hpp"
#include "core/float_mode.hpp"

namespace sinew {

Display::Display(const Instances& instances, const NodeTree& tree, const SkinSet& skins, Allocator* allocator)
    : instances_(&instances),
      tree_(&tree),
      skins_(&skins),
      items_(allocator),
      sources_(allocator),
      placements_(allocator),
      placement_of_node_(allocator),
      unlisted_(allocator) {}

std::span<const DrawItem> Display::update(float fraction) {
  if (!std::exchange(listed_, true)) list_items();
  if (!std::exchange(placed_, true)) place_items(fraction);
  return items_;
}

void Display::list_items() {
  items_.clear();
  sources_.clear();
  placements_.clear();
  placement_of_node_.assign(tree_->slot_count(), -1);
  for (std::uint32_t index = 0; index < instances_->slot_count(); ++index) {
    if (instances_->is_live(index)) list_parts(instances_->id_at(index), (*instances_)[index]);
  }
}

void Display::list_parts(InstanceId id, const InstanceState& instance) {
  const Prefab& prefab = instance.blueprint->prefab();
  const Skin* skin = skins_->find(instance.skin);
  for (const PrefabPart& part : prefab.parts) {
    const bool skinned = part.binding >= 0;
    const NodeId node = instance.nodes[part.node];
    items_.push_back({.mesh = part.mesh.get(),
                      .material = &prefab.materials[part.material],
                      .skin_matrices = skinned ? skin->matrices(part.binding) : std::span<const Mat3x4>(),
                      .instance = id,
                      .node = node});
    sources_.push_back({list_node(skinned ? instance.nodes.back() : node), part.first_morph, skin});
  }
}

NodeId Display::placed_against(NodeId id) const {
  const Node& node = (*tree_)[id];
  return node.anchor != nullptr ? (*instances_)[node.owner.index].nodes.back() : node.parent;
}

int Display::list_node(NodeId id) {
  for (; id && placement_of_node_[id.index] < 0; id = placed_against(id)) unlisted_.push_back(id);
  int placement = id ? placement_of_node_[id.index] : -1;
  for (; !unlisted_.empty(); unlisted_.pop_back()) {
    const NodeId node = unlisted_.back();
    placements_.push_back({.node = node, .parent = placement, .anchor = (*tree_)[node].anchor});
    placement = placement_of_node_[node.index] = static_cast<int>(placements_.size()) - 1;
  }
  return placement;
}

void Display::place_items(float fraction) {
  const StandardFloatMode float_mode;
  for (Placement& placement : placements_) {
    const Mat3x4 local =
        placement.anchor != nullptr ? *placement.anchor : tree_->displayed_local_matrix(placement.node, fraction);
    placement.world = placement.parent >= 0 ? placements_[placement.parent].world * local : local;
  }
  for (std::size_t index = 0; index < items_.size(); ++index) {
    DrawItem& item = items_[index];
    const Source& source = sources_[index];
    item.world = placements_[source.placement].world;
    if (source.first_morph < 0) continue;
    const std::span<const float> weights = displayed_pose(*source.skin).morph_weights();
    item.morph_weights = weights.subspan(source.first_morph, item.mesh->data().morph_targets.size());
  }
}

}  // namespace sinew

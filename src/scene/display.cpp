#include "scene/display.hpp"

#include "anim/skin_stages.hpp"
#include "core/float_mode.hpp"
#include "core/team.hpp"

namespace sinew {

Display::Display(const Instances& instances, const NodeTree& tree, const SkinSet& skins, const SceneDef& def,
                 Allocator* allocator)
    : instances_(&instances),
      tree_(&tree),
      skins_(&skins),
      jobs_(def.world.jobs),
      wants_bounds_(def.animated_bounds),
      wants_motion_(def.motion_vectors),
      items_(allocator),
      sources_(allocator),
      placements_(allocator),
      placement_of_node_(allocator),
      unlisted_(allocator),
      drawn_(allocator) {}

void Display::begin_frame() {
  for (DrawnState& drawn : drawn_) {
    if (instances_->contains(drawn.instance)) drawn.turn_page(*skins_->find((*instances_)[drawn.instance.index].skin));
  }
  placed_ = false;
}

void Display::forget_motion(InstanceId id) {
  if (id.index < drawn_.size()) drawn_[id.index].forget();
  placed_ = false;
}

void Display::forget_all_motion() {
  for (DrawnState& drawn : drawn_) drawn.forget();
  placed_ = false;
}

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
  if (wants_motion_) {
    while (drawn_.size() <= id.index) drawn_.emplace_back(drawn_.get_allocator().resource());
    if (std::exchange(drawn_[id.index].instance, id) != id) drawn_[id.index].forget();
  }
  for (int index = 0; index < std::ssize(prefab.parts); ++index) {
    const PrefabPart& part = prefab.parts[index];
    const bool skinned = part.binding >= 0;
    const NodeId node = instance.nodes[part.node];
    items_.push_back({.mesh = part.mesh.get(),
                      .material = &prefab.materials[part.material],
                      .skin_matrices = skinned ? skin->matrices(part.binding) : std::span<const Mat3x4>(),
                      .instance = id,
                      .node = node});
    sources_.push_back({list_node(skinned ? instance.nodes.back() : node), part.first_morph, skin, index, part.binding,
                        wants_bounds_ ? &instance.blueprint->bounds(index) : nullptr});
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
    placements_.push_back(
        {.node = node, .parent = placement, .anchor = (*tree_)[node].anchor, .inherits = (*tree_)[node].inherits});
    placement = placement_of_node_[node.index] = static_cast<int>(placements_.size()) - 1;
  }
  return placement;
}

// The time goes on fetching nodes, anchors and items, which threads can share. Only the products need parents first.
void Display::place_items(float fraction) {
  constexpr int grain = 512;
  const StandardFloatMode float_mode;
  parallel_for(jobs_, static_cast<int>(placements_.size()), grain, [&](int begin, int end, int /*member*/) {
    for (Placement& each : std::span(placements_).subspan(begin, end - begin)) {
      each.world = each.anchor != nullptr ? *each.anchor : tree_->displayed_local_matrix(each.node, fraction);
    }
  });
  for (Placement& each : placements_) {
    if (each.parent >= 0) each.world = inherited(placements_[each.parent].world, each.inherits) * each.world;
  }
  JobSystem* jobs = wants_motion_ ? nullptr : jobs_;  // An instance's history is written part after part.
  parallel_for(jobs, static_cast<int>(items_.size()), grain, [this](int begin, int end, int /*member*/) {
    for (int index = begin; index < end; ++index) {
      DrawItem& item = items_[index];
      const Source& source = sources_[index];
      item.world = placements_[source.placement].world;
      if (source.first_morph >= 0) {
        const std::span<const float> weights = displayed_pose(*source.skin).morph_weights();
        item.morph_weights = weights.subspan(source.first_morph, item.mesh->def().morph_targets.size());
      }
      recall_last_frame(item, source);
    }
  });
  if (wants_bounds_) bound_items();
}

void Display::recall_last_frame(DrawItem& item, const Source& source) {
  item.previous_world = item.world;
  item.previous_skin_matrices = item.skin_matrices;
  item.previous_morph_weights = item.morph_weights;
  if (!wants_motion_) return;

  DrawnState& drawn = drawn_[item.instance.index];
  if (source.part == 0) drawn.worlds.clear();
  drawn.worlds.push_back(item.world);
  if (drawn.previous_worlds.empty()) return;
  item.previous_world = drawn.previous_worlds[source.part];
  item.previous_skin_matrices = drawn.previous_skin.matrices(source.binding);
  if (source.first_morph < 0) return;
  item.previous_morph_weights =
      drawn.previous_skin.morph_weights().subspan(source.first_morph, item.morph_weights.size());
}

void Display::bound_items() {
  constexpr int grain = 64;
  parallel_for(jobs_, static_cast<int>(items_.size()), grain, [this](int begin, int end, int /*member*/) {
    for (int index = begin; index < end; ++index) {
      DrawItem& item = items_[index];
      const Result<PosedBox> box = sources_[index].bounds->around(item.skin_matrices, item.morph_weights, item.world);
      item.bounds = box ? Aabb{box->lower, box->upper} : DrawItem().bounds;
    }
  });
}

}  // namespace sinew

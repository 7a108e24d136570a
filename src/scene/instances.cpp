#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "scene/scene_state.hpp"

namespace sinew {

Result<void> Scene::State::check(InstanceId instance) const {
  if (instances.contains(instance)) return {};
  return make_error(ErrorCode::stale_id, "the instance was destroyed, or never existed");
}

Result<std::shared_ptr<Blueprint>> Scene::State::blueprint_of(const std::shared_ptr<const Prefab>& prefab) {
  if (prefab == nullptr) return make_error(ErrorCode::invalid_argument, "an instance needs a prefab");
  if (const auto known = blueprints.find(prefab.get()); known != blueprints.end()) return known->second.lock();
  SINEW_ASSIGN(Blueprint blueprint, Blueprint::create(prefab, allocator));
  return std::allocate_shared<Blueprint>(std::pmr::polymorphic_allocator<>(allocator), std::move(blueprint));
}

Node Scene::State::node_of(InstanceId id, int index) const {
  const InstanceState& instance = instances[id.index];
  const Skin& skin = *skins.find(instance.skin);
  const PrefabNode& original = instance.blueprint->prefab().nodes[index];
  return {.local = original.local,
          .owner = id,
          .skin = original.joint >= 0 ? &skin : nullptr,
          .joint = original.joint,
          .anchor = instance.blueprint->anchor(skin, index)};
}

void Scene::State::create_nodes(InstanceId id, NodeId root) {
  InstanceState& instance = instances[id.index];
  const std::vector<PrefabNode>& originals = instance.blueprint->prefab().nodes;

  instance.nodes.reserve(originals.size() + 1);
  for (const PrefabNode& original : originals) {
    const NodeId node = tree.insert(node_of(id, static_cast<int>(instance.nodes.size())));
    tree.hang(node, original.parent >= 0 ? instance.nodes[original.parent] : root);
    instance.nodes.push_back(node);
  }
  tree[root].owner = id;
  instance.nodes.push_back(root);
}

Result<Instance> Scene::create_instance(const InstanceDef& def) {
  const StandardFloatMode float_mode;
  State& state = *state_;
  SINEW_TRY(state.check(def.root));
  SINEW_ASSIGN(std::shared_ptr<Blueprint> blueprint, state.blueprint_of(def.prefab));
  SINEW_ASSIGN(Skin skin, Skin::create(blueprint->skin_def()));
  const std::pmr::polymorphic_allocator<> allocator(state.allocator);
  auto player = std::allocate_shared<ClipPlayer>(allocator, def.prefab->clip_set, state.allocator);
  SINEW_TRY(skin.attach(player));
  SINEW_ASSIGN(const BodyId body, state.create_solid(def));

  state.blueprints[def.prefab.get()] = blueprint;
  const InstanceId id = state.instances.insert({.blueprint = std::move(blueprint),
                                                .nodes = std::pmr::vector<NodeId>(allocator),
                                                .skin = state.skins.insert(std::move(skin)),
                                                .player = std::move(player),
                                                .tags = std::pmr::vector<UserTag>(allocator)});
  state.create_nodes(id, state.insert_node(def.root));
  if (body) state.place_solid(id, state.solids.put(id, {body}));
  state.display.note_new_structure();
  return instance(id);
}

Result<void> Scene::destroy_instance(InstanceId instance) {
  const StandardFloatMode float_mode;
  State& state = *state_;
  SINEW_TRY(state.check(instance));
  const InstanceState& doomed = state.instances[instance.index];
  state.tree.erase(doomed.nodes);
  state.streaming.forget(instance);
  if (RagdollState* ragdoll = RagdollState::of(*state.skins.find(doomed.skin))) ragdoll->destroy();
  if (const Mover* mover = state.mover_of(instance)) static_cast<void>(state.world.destroy_body(mover->body()));
  if (const InstanceSolid* solid = state.solids.find(instance))
    static_cast<void>(state.world.destroy_body(solid->body));
  state.movers.erase(instance);
  state.solids.erase(instance);
  state.skins.erase(doomed.skin);
  if (doomed.blueprint.use_count() == 1) state.blueprints.erase(&doomed.blueprint->prefab());
  state.instances.erase(instance);
  state.display.note_new_structure();
  return {};
}

Result<Instance> Scene::instance(InstanceId instance) const {
  SINEW_TRY(state_->check(instance));
  const InstanceState& found = state_->instances[instance.index];
  const InstanceSolid* solid = state_->solids.find(instance);
  return Instance{.id = instance,
                  .prefab = &found.blueprint->prefab(),
                  .root = found.nodes.back(),
                  .nodes = std::span(found.nodes).first(found.nodes.size() - 1),
                  .skin = found.skin,
                  .player = found.player,
                  .body = solid != nullptr ? solid->body : BodyId{}};
}

Result<void> Scene::replace_clips(InstanceId instance, const Prefab& source) {
  SINEW_TRY(state_->check(instance));
  const InstanceState& found = state_->instances[instance.index];
  SINEW_ASSIGN(std::shared_ptr<const ClipSet> clips, found.blueprint->bind_clips(source));
  return found.player->set_clips(std::move(clips));
}

Result<Skin*> Scene::skin(SkinId skin) {
  SINEW_TRY(std::as_const(*this).skin(skin));
  return state_->skins.find(skin);
}

Result<const Skin*> Scene::skin(SkinId skin) const {
  if (!contains(skin)) return make_error(ErrorCode::stale_id, "the skin was destroyed, or never existed");
  return state_->skins.find(skin);
}

bool Scene::contains(InstanceId instance) const { return state_->instances.contains(instance); }

bool Scene::contains(SkinId skin) const { return state_->skins.find(skin) != nullptr; }

}  // namespace sinew

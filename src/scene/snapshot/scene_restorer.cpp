#include "scene/snapshot/scene_restorer.hpp"

#include <algorithm>

#include "anim/skin_saving.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "core/team.hpp"
#include "scene/snapshot/look_ahead.hpp"
#include "scene/snapshot/scene_writer.hpp"

namespace sinew {
namespace {

bool is_same_stack(std::span<const Layer> layers, std::span<const SavedController> saved) {
  return std::ranges::equal(layers, saved, [](const Layer& layer, const SavedController& other) {
    return layer.controller == other.controller && layer.order == other.order;
  });
}

void read_tags(std::span<const std::byte> bytes, std::pmr::vector<UserTag>& tags) {
  std::size_t count = 0;
  for (ByteReader reader(bytes); reader.remaining() > 0; ++count) {
    if (count == tags.size()) tags.push_back({std::pmr::string(tags.get_allocator())});
    tags[count].tag = read_text(reader);
    tags[count].node = reader.read<NodeId>();
  }
  tags.resize(count);
}

Result<void> check_offers(const SceneRestoreDef& def) {
  if (std::ranges::count(def.prefabs, nullptr) == 0 && std::ranges::count(def.clips, nullptr) == 0) return {};
  return make_error(ErrorCode::invalid_argument, "one of the prefabs or clips on offer is null");
}

}  // namespace

SceneRestorer::SceneRestorer(Scene::State& scene)
    : scene_(scene),
      assets_(scene.instances, scene.skins, scene.streaming, scene.allocator),
      controllers_(scene.skins, scene.instances, assets_, scene.allocator),
      nodes_(scene.allocator),
      loads_(scene.allocator),
      instances_(scene.allocator),
      skin_events_(scene.allocator),
      events_(scene.allocator),
      animation_events_(scene.allocator),
      event_names_(scene.allocator),
      node_ids_(scene.allocator),
      blueprints_(scene.allocator),
      detached_(scene.allocator) {}

Result<void> SceneRestorer::restore(Scene& owner, const Snapshot& snapshot, const SceneRestoreDef& def) {
  SINEW_TRY(check_offers(def));
  SINEW_ASSIGN(SnapshotReader reader, SnapshotReader::open(snapshot, SnapshotKind::scene));
  const auto attempt = [&]() -> Result<void> {
    SINEW_TRY(read(owner, reader, def));
    WorldRestoreDef offers = def.world;
    if (!reader.is_local()) offers.shapes = shapes_;
    SINEW_ASSIGN(WorldSnapshot world, WorldSnapshot::prepare(scene_.world, reader, offers));
    if (reader.remaining() > 0) return damaged_snapshot("going on after its end");
    SINEW_TRY(controllers_.restore());
    commit(world);
    return {};
  };
  Result<void> outcome = attempt();
  let_go(outcome.ok());
  return outcome;
}

void SceneRestorer::commit(WorldSnapshot& world) {
  scene_.tick_count = tick_count_;
  scene_.clock.set_unspent_ticks(unspent_ticks_);

  bool has_new_structure = drop_instances();
  for (SavedInstance& saved : instances_) {
    if (!saved.skin) continue;
    make_instance(saved);
    has_new_structure = true;
  }
  for (const SavedInstance& saved : instances_) fill_instance(saved);
  fill_world_and_poses(world);
  for (const std::shared_ptr<Controller>& controller : detached_) {
    if (!SkinState::is_attached(*controller)) controller->disown();
  }
  if (!strays_.empty() || RagdollRoster::find(scene_.world) != nullptr) {
    const std::shared_ptr<RagdollRoster> roster = RagdollRoster::of(scene_.world);
    roster->disown_skinless();
    roster->restored_strays.assign(strays_.begin(), strays_.end());
  }
  scene_.movers.commit();
  scene_.solids.commit();
  free_instances_.give_to(scene_.instances);
  scene_.skins.finish_restore(free_instances_);
  has_new_structure = scene_.tree.restore(nodes_) || has_new_structure;

  scene_.streaming.restore(loads_, tick_count_);
  scene_.events.clear();
  scene_.events.append(events_.view());
  scene_.animation_events.assign(animation_events_.begin(), animation_events_.end());

  if (has_new_structure) scene_.display.note_new_structure();
  scene_.display.forget_all_motion();
  scene_.skins_await_display = true;
}

void SceneRestorer::detach_all(Skin& skin) {
  const std::pmr::vector<Layer>& layers = SkinState::of(skin).layers;
  while (!layers.empty()) static_cast<void>(skin.detach(*detached_.emplace_back(layers.back().controller)));
}

// Also empties the stacks that differ, since a controller may have gone from one skin to another. Says whether any
// instance went.
bool SceneRestorer::drop_instances() {
  bool has_dropped = false;
  auto saved = instances_.begin();
  for (std::uint32_t index = 0; index < scene_.instances.slot_count(); ++index) {
    if (!scene_.instances.is_live(index)) continue;
    while (saved != instances_.end() && saved->id.index < index) ++saved;
    const InstanceState& live = scene_.instances[index];
    Skin& skin = *scene_.skins.find(live.skin);
    const bool stays = saved != instances_.end() && saved->id.index == index && !saved->skin;
    if (!stays || !is_same_stack(SkinState::of(skin).layers, layers_of(&*saved))) detach_all(skin);
    if (stays) continue;

    for (const NodeId node : live.nodes) scene_.tree.drop(node);
    scene_.skins.erase(live.skin);
    if (live.blueprint.use_count() == 1) scene_.blueprints.erase(&live.blueprint->prefab());
    scene_.instances.vacate(index);
    has_dropped = true;
  }
  return has_dropped;
}

// Instances and skins come and go together, so they have the same numbers.
void SceneRestorer::make_instance(SavedInstance& saved) {
  const SkinId skin{saved.id.index, saved.id.generation};
  scene_.skins.put(skin, *std::exchange(saved.skin, std::nullopt));
  scene_.blueprints[saved.prefab] = saved.blueprint;
  scene_.instances.put(saved.id, {.blueprint = saved.blueprint,
                                  .nodes = std::pmr::vector<NodeId>(saved.prefab->nodes.size() + 1, scene_.allocator),
                                  .skin = skin,
                                  .tags = std::pmr::vector<UserTag>(scene_.allocator)});
  const std::span<NodeId> nodes = scene_.instances[saved.id.index].nodes;
  read_node_runs(saved.node_runs, nodes);
  scene_.tree.put(nodes.back(), {.owner = saved.id});
  for (int index = 0; index < std::ssize(saved.prefab->nodes); ++index) {
    const int parent = saved.prefab->nodes[index].parent;
    scene_.tree.put(nodes[index], scene_.node_of(saved.id, index));
    scene_.tree.hang(nodes[index], parent >= 0 ? nodes[parent] : nodes.back());
  }
}

void SceneRestorer::fill_instance(const SavedInstance& saved) {
  InstanceState& instance = scene_.instances[saved.id.index];
  const std::shared_ptr<Controller>& player = controllers_.all()[saved.player].controller;
  if (instance.player != player) instance.player = std::static_pointer_cast<ClipPlayer>(player);
  read_tags(saved.tags, instance.tags);

  Skin& skin = *scene_.skins.find(instance.skin);
  SkinState& state = SkinState::of(skin);
  const std::span<const SavedController> layers = layers_of(&saved);
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (index == state.layers.size()) state.attach(layers[index].controller, {.order = layers[index].order});
    read_layer_settings(layers[index].settings, state, state.layers[index]);
  }
}

// The first piece of work is the world.
void SceneRestorer::fill_world_and_poses(WorldSnapshot& world) {
  constexpr int poses_per_piece = 32;
  const int count = poses_per_piece + static_cast<int>(instances_.size());
  parallel_for(jobs_for_snapshots(scene_.world, scene_.instances), count, poses_per_piece,
               [&](int begin, int end, int) {
                 if (begin == 0) world.commit();
                 for (int place = std::max(begin, poses_per_piece); place < end; ++place)
                   fill_pose(instances_[place - poses_per_piece]);
               });
}

void SceneRestorer::fill_pose(const SavedInstance& saved) {
  fetch_instances_after(scene_.instances, scene_.skins, saved.id.index, Fetched::poses);
  SkinState& state = SkinState::of(*scene_.skins.find(scene_.instances[saved.id.index].skin));
  read_skin_motion(saved.motion, state, scene_.clock.fraction());
  for (const FiredEvent& event : std::span(skin_events_).subspan(saved.first_event, saved.event_count)) {
    state.output.add_event(event);
  }
}

void SceneRestorer::let_go(bool has_succeeded) {
  controllers_.end(has_succeeded);
  assets_.clear();
  loads_.clear();
  instances_.clear();
  skin_events_.clear();
  animation_events_.clear();
  blueprints_.clear();
  shapes_.clear();
  detached_.clear();
  scene_.streaming.end_overdraft();
}

void Scene::State::prepare_for_snapshots() {
  const std::pmr::polymorphic_allocator<> memory(allocator);
  snapshot_writer = std::allocate_shared<SceneWriter>(memory, *this);
  restorer = std::allocate_shared<SceneRestorer>(memory, *this);
}

Result<void> Scene::restore(const Snapshot& snapshot, const SceneRestoreDef& def) {
  if (state_->stepping) {
    return make_error(ErrorCode::invalid_argument, "a scene cannot be restored from inside its step");
  }
  const StandardFloatMode float_mode;
  return state_->restorer->restore(*this, snapshot, def);
}

}  // namespace sinew

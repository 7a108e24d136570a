#include "scene/snapshot/scene_writer.hpp"

#include <algorithm>
#include <utility>

#include "anim/skin_saving.hpp"
#include "core/float_mode.hpp"
#include "core/team.hpp"
#include "core/write_packed.hpp"
#include "physics/simulation.hpp"
#include "physics/world_snapshot.hpp"
#include "scene/snapshot/look_ahead.hpp"
#include "scene/snapshot/saved_events.hpp"
#include "scene/snapshot/saved_nodes.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

void write_section(SnapshotWriter& writer, const auto& write) {
  const std::size_t section = writer.begin_section();
  write();
  writer.end_section(section);
}

void write_tags(const InstanceState& instance, ByteWriter& writer) {
  for (const UserTag& tag : instance.tags) {
    writer.write_string(tag.tag);
    writer.write(tag.node);
  }
}

}  // namespace

JobSystem* jobs_for_snapshots(const World& world, const Instances& instances) {
  constexpr int least_instances = 128;
  JobSystem* const jobs = simulation_of(world).def().jobs;
  return Team::size_on(jobs) > 1 && std::cmp_greater_equal(instances.size(), least_instances) ? jobs : nullptr;
}

Result<void> SceneWriter::save(Snapshot& snapshot) {
  const std::lock_guard lock(mutex_);
  SnapshotWriter writer(snapshot, SnapshotKind::scene);
  assets_.begin(writer, scene_.streaming.library_if_made());
  write_packed(writer, writer.watch(scene_.snapshot_writer), scene_.clock.tick_length(), scene_.tick_count,
               scene_.clock.unspent_ticks());
  JobSystem* const jobs = jobs_for_snapshots(scene_.world, scene_.instances);
  if (jobs != nullptr) {
    write_instances_beside_world(*jobs, writer);
    writer.write_array(nodes_);
  } else {
    write_section(writer, [&] { write_instances(writer); });
    write_section(writer, [&] { scene_.tree.save(writer, false); });
  }
  write_section(writer, [&] { scene_.streaming.save(scene_.tick_count, assets_, writer); });
  write_section(writer, [&] { write_world_events(scene_.events, writer); });
  write_section(writer, [&] { write_animation_events(writer); });
  if (const RagdollRoster* roster = RagdollRoster::find(scene_.world)) roster->list_strays(strays_);
  writer.write_array(strays_);
  assets_.finish();
  jobs != nullptr ? WorldSnapshot::write(scene_.world, world_, writer) : WorldSnapshot::write(scene_.world, writer);
  return writer.finish();
}

void SceneWriter::write_instances(SnapshotWriter& writer) {
  write_free_slots(scene_.instances, writer);
  for (std::uint32_t index = 0; index < scene_.instances.slot_count(); ++index) {
    if (scene_.instances.is_live(index)) write_instance(scene_.instances.id_at(index), writer);
  }
  if (scene_.movers.empty() && scene_.solids.empty()) return;
  writer.write(InstanceId{});
  scene_.movers.save(writer);
  scene_.solids.save(writer);
}

void SceneWriter::write_instances_beside_world(JobSystem& jobs, SnapshotWriter& writer) {
  jobs.run(2, [&](int job) {
    const StandardFloatMode mode;
    if (job == 0) return write_section(writer, [&] { write_instances(writer); });
    nodes_.clear();
    world_.clear();
    ByteWriter node_writer(nodes_), world_writer(world_);
    scene_.tree.save(node_writer, false);
    WorldSnapshot::write_bulk(scene_.world, world_writer);
  });
}

std::span<const Layer> SceneWriter::layers_of(InstanceId id) const {
  if (!scene_.instances.contains(id)) return {};
  return SkinState::of(*scene_.skins.find(scene_.instances[id.index].skin)).layers;
}

std::pair<InstanceId, std::uint32_t> SceneWriter::find_player(InstanceId id) const {
  const Controller* player = scene_.instances[id.index].player.get();
  const std::uint32_t slot_count = SkinState::is_attached(*player) ? scene_.instances.slot_count() : 0;
  for (std::uint32_t tried = 0; tried < slot_count; ++tried) {
    const InstanceId host = tried == 0 ? id : scene_.instances.id_at((id.index + tried) % slot_count);
    const std::span<const Layer> layers = layers_of(host);
    for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
      if (layers[layer].controller.get() == player) return {host, layer};
    }
  }
  return {};
}

void SceneWriter::write_instance(InstanceId id, SnapshotWriter& writer) {
  fetch_instances_after(scene_.instances, scene_.skins, id.index, Fetched::both);
  const InstanceState& instance = scene_.instances[id.index];
  const Skin& skin = *scene_.skins.find(instance.skin);
  const SkinState& state = SkinState::of(skin);
  const auto [player_host, player_layer] = find_player(id);
  write_packed(writer, id, assets_.add_prefab(instance.blueprint->shared_prefab(), instance.blueprint->content_hash()),
               player_host, player_layer, count_of(state.layers), count_of(skin.events()));
  write_section(writer, [&] { write_node_runs(instance.nodes, writer); });
  write_section(writer, [&] { write_tags(instance, writer); });
  write_section(writer, [&] { write_skin_motion(state, writer); });
  for (const Layer& layer : state.layers) {
    write_controller(layer.controller, writer);
    writer.write(layer.order);
    write_section(writer, [&] { write_layer_settings(layer, *state.skeleton, writer); });
  }
  if (!player_host) write_controller(instance.player, writer);
  for (const FiredEvent& event : skin.events()) write_fired_event(event, state.layers, assets_, writer);
}

void SceneWriter::write_controller(const std::shared_ptr<Controller>& controller, SnapshotWriter& writer) {
  const std::uint32_t description = assets_.add_description(*controller);
  if (assets_.needs_keeping(description)) writer.keep(controller);
  write_packed(writer, description, writer.watch(controller));
  write_section(writer, [&] { controller->save(writer); });
}

void SceneWriter::write_animation_events(SnapshotWriter& writer) {
  for (const AnimationEvent& fired : scene_.animation_events) {
    write_packed(writer, fired.instance, fired.tick);
    write_fired_event(fired.event, layers_of(fired.instance), assets_, writer);
  }
}

Result<void> Scene::save(Snapshot& snapshot) const { return state_->snapshot_writer->save(snapshot); }

// What a snapshot holds, less the display, the time between ticks, loads, events and all that only names assets.
std::uint64_t Scene::state_hash() const {
  const State& state = *state_;
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  writer.write(state.tick_count);
  write_free_slots(state.instances, writer);
  for (std::uint32_t index = 0; index < state.instances.slot_count(); ++index) {
    if (!state.instances.is_live(index)) continue;
    const InstanceState& instance = state.instances[index];
    const Skin& skin = *state.skins.find(instance.skin);
    const SkinState& posed = SkinState::of(skin);
    write_packed(writer, state.instances.id_at(index), posed.skeleton->content_hash(), skin.state_hash(), posed.pace,
                 count_of(instance.tags), count_of(posed.layers));
    write_tags(instance, writer);
    for (const Layer& layer : posed.layers) {
      write_packed(writer, layer.order, layer.controller->description_hash());
      write_layer_settings(layer, *posed.skeleton, writer);
      layer.controller->save(writer);
    }
    if (!SkinState::is_attached(*instance.player)) instance.player->save(writer);
  }
  state.tree.save(writer, true);
  for (const auto& [id, entry] : state.movers) entry.save_for_hash(id, writer);
  state.solids.save(writer);
  return hash_bytes(bytes, state.world.state_hash());
}

}  // namespace sinew

// The first part of a restore, which leaves the scene as it is. What this process saved is not checked again.
#include <algorithm>

#include "anim/skin_saving.hpp"
#include "core/errors.hpp"
#include "scene/snapshot/look_ahead.hpp"
#include "scene/snapshot/scene_restorer.hpp"
#include "scene/snapshot/scene_writer.hpp"

namespace sinew {
namespace {

bool check_tags(std::span<const std::byte> bytes) {
  ByteReader reader(bytes);
  while (reader.remaining() > 0) {
    if (read_text(reader).empty()) return false;
    reader.read<NodeId>();
  }
  return reader.ok();
}

}  // namespace

Result<void> SceneRestorer::read(Scene& owner, SnapshotReader& reader, const SceneRestoreDef& def) {
  const bool is_own = reader.watched<SceneWriter>(reader.read<std::uint32_t>()) == scene_.snapshot_writer;
  const auto tick_length = reader.read<float>();
  tick_count_ = reader.read<std::uint64_t>();
  unspent_ticks_ = reader.read<double>();
  ByteReader instances(reader.read_section());
  const auto nodes = reader.read_section(), loads = reader.read_section(), events = reader.read_section();
  const auto animation_events = reader.read_section();
  strays_ = reader.read_array<RagdollRoster::Stray>();
  SINEW_TRY(assets_.read(reader, def));
  if (!TickClock::can_be_unspent(unspent_ticks_) || tick_count_ >> 63 != 0) return damaged_snapshot("its clock");
  if (tick_length != scene_.clock.tick_length()) {
    return make_error(ErrorCode::mismatch, "the snapshot is of a scene with ticks of ", tick_length,
                      " s, and this one's are of ", scene_.clock.tick_length(), " s");
  }

  controllers_.begin(owner, def, is_own);
  free_instances_ = FreeSlots::read(instances);
  while (ByteReader(instances).read<InstanceId>()) SINEW_TRY(read_instance(instances));
  if (instances.remaining() > 0) instances.read<InstanceId>();
  SINEW_TRY(read_bodies(instances, reader.is_local(), def));
  if (!instances.ok() || !nodes_.read(nodes)) return damaged_snapshot("its instances or nodes");
  if (!reader.is_local()) SINEW_TRY(check_instances());
  SINEW_TRY(find_players());

  SINEW_TRY(loads_.read(loads, assets_, controllers_, [this](InstanceId id) {
    const SavedInstance* saved = find(id);
    return SavedLoads::Host{saved != nullptr ? saved->prefab->skeleton.get() : nullptr, layers_of(saved)};
  }));
  if (!read_world_events(events, events_)) return damaged_snapshot("its events");
  return read_animation_events(animation_events);
}

Result<void> SceneRestorer::read_instance(ByteReader& reader) {
  SavedInstance& saved = instances_.emplace_back();
  saved.id = reader.read<InstanceId>();
  const auto prefab_row = reader.read<std::uint32_t>();
  saved.player_host = reader.read<InstanceId>();
  saved.player = reader.read<std::uint32_t>();
  saved.layer_count = reader.read<std::uint32_t>();
  saved.event_count = reader.read<std::uint32_t>();
  saved.node_runs = read_sized(reader);
  saved.tags = read_sized(reader);
  saved.motion = read_sized(reader);
  const bool is_in_order = instances_.size() == 1 || instances_[instances_.size() - 2].id.index < saved.id.index;
  if (!reader.ok() || !is_in_order) return damaged_snapshot("an instance");
  fetch_instances_after(scene_.instances, scene_.skins, saved.id.index, Fetched::controllers);
  prefetch_all(saved.motion.data(), saved.motion.size() + 256, 4096);  // Skipping sections defeats the processor's own.
  SINEW_TRY(find_or_prepare(saved, prefab_row));
  SINEW_TRY(read_layers(reader, saved));

  saved.first_event = count_of(skin_events_);
  for (std::uint32_t event = 0; event < saved.event_count; ++event) {
    SINEW_ASSIGN(skin_events_.emplace_back(), read_fired_event(reader, layers_of(&saved), assets_, event_names_));
  }
  return {};
}

// An id may have gone to another instance since, so that alone does not say that it is the same one.
Result<void> SceneRestorer::find_or_prepare(SavedInstance& saved, std::uint32_t prefab_row) {
  const InstanceState* live = scene_.instances.find(saved.id);
  if (live != nullptr && live->blueprint->content_hash() == assets_.prefab_hash(prefab_row)) {
    node_ids_.resize(live->nodes.size());
    saved.prefab = &live->blueprint->prefab();
    const std::size_t size = node_ids_.size() * sizeof(NodeId);
    if (read_node_runs(saved.node_runs, node_ids_) && std::memcmp(node_ids_.data(), live->nodes.data(), size) == 0) {
      return {};
    }
  }
  SINEW_ASSIGN(const std::shared_ptr<const Prefab> prefab, assets_.prefab(prefab_row));
  auto known = std::ranges::find(blueprints_, prefab, &Blueprint::shared_prefab);
  if (known == blueprints_.end()) {
    SINEW_ASSIGN(std::shared_ptr<Blueprint> blueprint, scene_.blueprint_of(prefab));
    blueprint->note_content_hash(assets_.prefab_hash(prefab_row));
    known = blueprints_.insert(known, std::move(blueprint));
  }
  saved.prefab = prefab.get();
  saved.blueprint = *known;
  SINEW_ASSIGN(saved.skin, Skin::create(saved.blueprint->skin_def()));
  return {};
}

Result<void> SceneRestorer::read_layers(ByteReader& reader, SavedInstance& saved) {
  ControllerHome home{saved.id, *saved.prefab};
  if (!saved.skin) {
    const InstanceState& live = scene_.instances[saved.id.index];
    home.layers = SkinState::of(*scene_.skins.find(live.skin)).layers;
    home.player = &live.player;
  }
  saved.first_layer = count_of(controllers_.all());
  for (std::uint32_t index = 0; index < saved.layer_count; ++index) {
    const bool is_default = saved.player_host == saved.id && saved.player == index;
    SINEW_ASSIGN(SavedController* const layer, controllers_.read(reader, home, is_default));
    layer->order = reader.read<int>();
    layer->settings = read_sized(reader);
  }
  if (!saved.player_host) SINEW_TRY(controllers_.read(reader, home, true));
  return {};
}

// Bytes name the meshes of a static body by their content, so the world is offered those of its prefab.
Result<void> SceneRestorer::read_bodies(ByteReader& reader, bool is_local, const SceneRestoreDef& def) {
  if (!is_local) shapes_.assign(def.world.shapes.begin(), def.world.shapes.end());
  const auto take_mover = [&](InstanceId id, const InstanceMover& /*mover*/) { return find(id) != nullptr; };
  const auto take_solid = [&](InstanceId id, const InstanceSolid& solid) {
    const SavedInstance* saved = find(id);
    if (saved == nullptr || is_local) return saved != nullptr;
    Blueprint& blueprint = saved->blueprint ? *saved->blueprint : *scene_.instances[id.index].blueprint;
    const Result<std::span<const Shape>> colliders = blueprint.colliders(solid.scale.x < 0);
    if (colliders) shapes_.insert(shapes_.end(), colliders->begin(), colliders->end());
    return true;
  };
  if (scene_.movers.read(reader, take_mover) && scene_.solids.read(reader, take_solid) && reader.remaining() == 0)
    return {};
  return damaged_snapshot("a mover or a static body");
}

Result<void> SceneRestorer::find_players() {
  for (SavedInstance& saved : instances_) {
    if (saved.player_host) {
      const SavedInstance* host = saved.player_host == saved.id ? &saved : find(saved.player_host);
      if (host == nullptr || saved.player >= host->layer_count) return damaged_snapshot("a default controller");
      saved.player += host->first_layer;
    } else {
      saved.player = saved.first_layer + saved.layer_count;
    }
    if (!controllers_.is_player(controllers_.all()[saved.player])) return damaged_snapshot("a default controller");
  }
  return {};
}

Result<void> SceneRestorer::check_instances() const {
  SlotClaims claims(free_instances_, instances_.size());
  std::vector<NodeOwner> owners;
  owners.reserve(instances_.size());
  for (const SavedInstance& saved : instances_) {
    const Skeleton& skeleton = *saved.prefab->skeleton;
    owners.push_back({saved.prefab, std::vector<NodeId>(saved.prefab->nodes.size() + 1)});
    if (!claims.claim(saved.id) || !check_tags(saved.tags) || !read_node_runs(saved.node_runs, owners.back().nodes)) {
      return damaged_snapshot("an instance");
    }
    if (!check_skin_motion(saved.motion, skeleton)) return damaged_snapshot("a pose");
    const std::span<const SavedController> layers = layers_of(&saved);
    const auto is_sound = [&](const SavedController& layer) { return check_layer_settings(layer.settings, skeleton); };
    if (!std::ranges::is_sorted(layers, {}, &SavedController::order) || !std::ranges::all_of(layers, is_sound)) {
      return damaged_snapshot("a layer");
    }
  }
  if (!claims.is_sound() || !check_nodes(nodes_, owners)) return damaged_snapshot("its instances or nodes");
  return {};
}

Result<void> SceneRestorer::read_animation_events(std::span<const std::byte> bytes) {
  for (ByteReader reader(bytes); reader.remaining() > 0;) {
    AnimationEvent fired{reader.read<InstanceId>(), reader.read<std::uint64_t>()};
    SINEW_ASSIGN(fired.event, read_fired_event(reader, layers_of(find(fired.instance)), assets_, event_names_));
    animation_events_.push_back(std::move(fired));
  }
  return {};
}

const SceneRestorer::SavedInstance* SceneRestorer::find(InstanceId id) const {
  const auto found = std::ranges::lower_bound(instances_, id, {}, &SavedInstance::id);
  return found != instances_.end() && found->id == id ? &*found : nullptr;
}

std::span<const SavedController> SceneRestorer::layers_of(const SavedInstance* saved) const {
  if (saved == nullptr) return {};
  return controllers_.all().subspan(saved->first_layer, saved->layer_count);
}

}  // namespace sinew

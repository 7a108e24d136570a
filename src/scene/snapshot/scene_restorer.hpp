#pragma once

#include "character/ragdoll_roster.hpp"
#include "physics/world_snapshot.hpp"
#include "scene/scene_state.hpp"
#include "scene/snapshot/saved_events.hpp"
#include "scene/snapshot/saved_loads.hpp"
#include "scene/snapshot/saved_nodes.hpp"

namespace sinew {

/// Puts a scene back, and keeps the memory for that. First it reads and checks everything, and finds or makes what the
/// scene lacks; then the controllers take their states, all or none; and only then, when nothing can fail, does the
/// rest change. What is the same object in the scene and in the snapshot stays where it is.
class SceneRestorer {
 public:
  explicit SceneRestorer(Scene::State& scene);

  Result<void> restore(Scene& owner, const Snapshot& snapshot, const SceneRestoreDef& def);

 private:
  struct SavedInstance {
    InstanceId id;
    const Prefab* prefab = nullptr;
    std::shared_ptr<Blueprint> blueprint;  ///< This and the skin are set only if it has to be made again.
    std::optional<Skin> skin;
    std::span<const std::byte> node_runs, tags, motion;
    InstanceId player_host;
    std::uint32_t player = 0;  ///< A layer of the host at first, and then a place among all the controllers.
    std::uint32_t first_layer = 0, layer_count = 0;
    std::uint32_t first_event = 0, event_count = 0;
  };

  // In scene_reading.cpp.
  Result<void> read(Scene& owner, SnapshotReader& reader, const SceneRestoreDef& def);
  Result<void> read_instance(ByteReader& reader);
  Result<void> find_or_prepare(SavedInstance& saved, std::uint32_t prefab_row);
  Result<void> read_layers(ByteReader& reader, SavedInstance& saved);
  Result<void> read_bodies(ByteReader& reader, bool is_local, const SceneRestoreDef& def);
  Result<void> find_players();
  Result<void> check_instances() const;
  Result<void> read_animation_events(std::span<const std::byte> bytes);
  /// Null if the snapshot has no such instance.
  const SavedInstance* find(InstanceId id) const;
  std::span<const SavedController> layers_of(const SavedInstance* saved) const;

  // In scene_restorer.cpp.
  void commit(WorldSnapshot& world);
  void detach_all(Skin& skin);
  bool drop_instances();
  void make_instance(SavedInstance& saved);
  void fill_instance(const SavedInstance& saved);
  void fill_world_and_poses(WorldSnapshot& world);
  void fill_pose(const SavedInstance& saved);
  void let_go(bool has_succeeded);

  Scene::State& scene_;
  SavedAssets assets_;
  SavedControllers controllers_;
  SavedNodes nodes_;
  SavedLoads loads_;
  std::uint64_t tick_count_ = 0;
  double unspent_ticks_ = 0;
  FreeSlots free_instances_;
  std::pmr::vector<SavedInstance> instances_;  ///< By index.
  std::pmr::vector<FiredEvent> skin_events_;
  EventLog events_;
  std::pmr::vector<AnimationEvent> animation_events_;
  EventNames event_names_;
  std::vector<RagdollRoster::Stray> strays_;
  std::vector<Shape> shapes_;  ///< On offer to the world, if the snapshot is from bytes.

  std::pmr::vector<NodeId> node_ids_;
  std::pmr::vector<std::shared_ptr<Blueprint>> blueprints_;  ///< That were needed for new instances.
  std::pmr::vector<std::shared_ptr<Controller>> detached_;
};

}  // namespace sinew

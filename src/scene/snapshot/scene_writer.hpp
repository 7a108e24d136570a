#pragma once

#include <mutex>

#include "anim/layer.hpp"
#include "character/ragdoll_roster.hpp"
#include "scene/scene_state.hpp"
#include "scene/snapshot/asset_tables.hpp"

namespace sinew {

/// What shares the work of a save or a restore. Null if the scene has too few instances to repay waking a thread.
JobSystem* jobs_for_snapshots(const World& world, const Instances& instances);

/// Writes a scene's snapshots, and keeps the memory for that. docs/formats.md gives the layout.
class SceneWriter {
 public:
  explicit SceneWriter(const Scene::State& scene) : scene_(scene), assets_(scene.allocator), strays_(scene.allocator) {}

  /// Safe on many threads.
  Result<void> save(Snapshot& snapshot);

 private:
  void write_instances(SnapshotWriter& writer);
  void write_instances_beside_world(JobSystem& jobs, SnapshotWriter& writer);
  void write_instance(InstanceId id, SnapshotWriter& writer);
  void write_controller(const std::shared_ptr<Controller>& controller, SnapshotWriter& writer);
  void write_animation_events(SnapshotWriter& writer);
  std::span<const Layer> layers_of(InstanceId id) const;
  /// The instance and the layer that an instance's default controller is attached as. No id if there is none.
  std::pair<InstanceId, std::uint32_t> find_player(InstanceId id) const;

  const Scene::State& scene_;
  std::mutex mutex_;
  AssetTables assets_;
  std::pmr::vector<RagdollRoster::Stray> strays_;
  std::vector<std::byte> nodes_, world_;  ///< As another thread has written them.
};

}  // namespace sinew

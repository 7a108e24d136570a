#pragma once

#include <map>
#include <vector>

#include "physics/event_log.hpp"
#include "scene/display.hpp"
#include "scene/instance_bodies.hpp"
#include "scene/streaming.hpp"
#include "scene/tick_clock.hpp"
#include "sinew/scene/scene.hpp"

namespace sinew {

class SceneRestorer;
class SceneWriter;

struct Scene::State {
  State(World new_world, const SceneDef& def);

  // In instances.cpp.
  Result<void> check(InstanceId instance) const;
  Result<std::shared_ptr<Blueprint>> blueprint_of(const std::shared_ptr<const Prefab>& prefab);
  /// What one of the prefab's nodes is in a new instance.
  Node node_of(InstanceId id, int index) const;
  void create_nodes(InstanceId id, NodeId root);

  // In nodes.cpp.
  Result<void> check(NodeId node) const;
  Result<void> check_movable(NodeId node) const;
  Result<void> check(const NodeDef& def) const;
  NodeId insert_node(const NodeDef& def);

  // In ragdolls.cpp.
  void list_ragdolls();
  void aim_ragdolls();
  void pose_ragdolls();

  // In movers.cpp.
  /// Null if it has none.
  const Mover* mover_of(InstanceId instance);
  void start_movers();
  void finish_movers();

  // In solids.cpp.
  /// No id if the instance is to have none.
  Result<BodyId> create_solid(const InstanceDef& def);
  void place_solid(InstanceId id, InstanceSolid& solid);
  void place_solids();

  // In placed_controllers.cpp.
  void place_controllers();
  void place_springs_above_ragdolls();

  // In frame.cpp.
  void pose_newcomers();
  void tick();
  void gather_animation_events();
  void prepare_display();

  // In snapshot/scene_restorer.cpp.
  void prepare_for_snapshots();

  Allocator* allocator;
  World world;
  SkinSet skins;
  NodeTree tree;
  Instances instances;
  std::pmr::map<const Prefab*, std::weak_ptr<Blueprint>> blueprints;  ///< For look-up only: its order is by address.
  Display display;
  // The skins that have a ragdoll in this tick, and their roots.
  std::pmr::vector<Skin*> ragdoll_skins{allocator};
  std::pmr::vector<NodeId> ragdoll_roots{allocator};
  InstanceTable<InstanceMover> movers{allocator};
  InstanceTable<InstanceSolid> solids{allocator};

  EventLog events;  ///< Of the last step's ticks.
  std::pmr::vector<AnimationEvent> animation_events;
  Streaming streaming;

  TickClock clock;
  std::uint64_t tick_count = 0;
  bool stepping = false;
  FrameTimes times;

  std::shared_ptr<SceneWriter> snapshot_writer;  ///< A snapshot also knows its own scene by this.
  std::shared_ptr<SceneRestorer> restorer;
  bool skins_await_display = false;  ///< Since a restore.
};

}  // namespace sinew

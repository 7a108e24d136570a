#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "sinew/anim/foot_placement.hpp"
#include "sinew/character/mover.hpp"
#include "sinew/character/ragdoll.hpp"
#include "sinew/character/spring_bones.hpp"
#include "sinew/core/function_ref.hpp"
#include "sinew/core/snapshot.hpp"
#include "sinew/physics/world.hpp"
#include "sinew/scene/instance.hpp"
#include "sinew/scene/one_off.hpp"
#include "sinew/scene/restore.hpp"

namespace sinew {

/// The layer at which Scene::create_foot_placement() attaches: above clips, and below a ragdoll.
inline constexpr int foot_placement_order = 500;

struct SceneDef {
  WorldDef world;                ///< Its `jobs` and `allocator` serve the whole scene.
  float tick_length = 1.F / 60;  ///< Seconds, from 1/10,000 to 1.
  int max_ticks_per_step = 8;    ///< At least 1. Time beyond these is dropped, so a slow frame cannot snowball.
  bool animated_bounds = false;  ///< Fill DrawItem::bounds, for culling.
  bool motion_vectors = false;   ///< Keep the last frame's matrices for each DrawItem.
  LibraryDef library;
};

/// An event of a clip, with where and when it fired.
struct AnimationEvent {
  InstanceId instance;
  std::uint64_t tick = 0;  ///< Counted from 0.
  FiredEvent event;
};

/// A part of an instance's ragdoll.
struct InstancePart : RagdollPartRef {
  InstanceId instance;
};

/// The wall time of each stage of Scene::step(), in seconds, summed over its ticks.
struct FrameTimes {
  float controllers = 0;  ///< Posing the skins.
  StepTimes physics;
  float skin_matrices = 0;  ///< Interpolating poses and building matrices for display.
  float nodes = 0;          ///< Following bodies and placing meshes.
  float ragdolls = 0;       ///< Aiming them before physics; posing them, and the controllers above them, after it.
  float movers = 0;         ///< Walking them, and taking static bodies to their instances' roots.
};

/// A physics world, instances of prefabs with their skins, and a tree of nodes, moved on together in fixed ticks.
/// The same calls before the same ticks give the same bits, however frames divide the time. A call that fails changes
/// nothing.
///
/// Any number of threads may call the const functions at once, while none calls the others. A scene that has been
/// moved from can only be assigned to or destroyed.
class Scene {
 public:
  static Result<Scene> create(const SceneDef& def = {});

  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// For bodies and joints. The scene steps it.
  World& world();
  const World& world() const;

  /// The instance is in its rest pose until the next step, of any length, runs its controllers.
  Result<Instance> create_instance(const InstanceDef& def);
  /// Destroys its skin and its nodes, wherever they hang now. Other nodes that hung from them stay where they are, as
  /// roots. No body is destroyed but its static one, its mover's and its ragdoll's.
  Result<void> destroy_instance(InstanceId instance);
  Result<Instance> instance(InstanceId instance) const;

  /// Gives the default controller the clips of `source` in place of its own, as ClipPlayer::set_clips() does. The
  /// instances of one prefab share one binding of them. Fails if there are none, or if one does not fit.
  Result<void> replace_clips(InstanceId instance, const Prefab& source);

  /// For sharing and loading assets. The scene calls its land() at the start of each tick.
  Library& library();
  /// What landed on the ticks of the last step, or so far in this one. Valid until the next tick or step.
  std::span<const Landing> landings() const;

  /// Loads a clip in the background and, from the tick on which it lands, fades it in over the instance's controllers,
  /// plays it once, fades it out and lets it go. If it cannot be loaded or does not fit, its landing says why, and the
  /// instance plays on. If the instance is destroyed first, nothing lands.
  Result<LoadId> play_once(InstanceId instance, const OneOffDef& def);
  /// Cancels its load, or fades it out from where it is.
  Result<void> stop_one_off(LoadId one_off);
  OneOffState one_off_state(LoadId one_off) const;

  /// For attaching controllers and reading the pose. The scene updates it. Valid until its instance is destroyed.
  Result<Skin*> skin(SkinId skin);
  Result<const Skin*> skin(SkinId skin) const;

  /// Gives the instance a ragdoll that follows its root, whatever `def.model_to_world` says, and that is destroyed with
  /// it. With no description, one is fitted to the prefab, once for all its instances. It starts with the motion of the
  /// last tick's poses, and of any body that the root hangs from, besides `def.velocity`.
  Result<std::shared_ptr<Ragdoll>> create_ragdoll(InstanceId instance, const RagdollDef& def = {});
  Result<std::shared_ptr<Ragdoll>> ragdoll(InstanceId instance) const;
  /// Whose part a body is, if anyone's: for what a query or an event has named.
  std::optional<InstancePart> find_ragdoll_part(BodyId body) const;
  /// Ragdoll::get_up() with the default controller. It moves the instance's root or, if that hangs from a body, the
  /// body.
  Result<void> get_up(InstanceId instance, const GetUpDef& def = {});

  /// Gives the instance a mover where its root stands, whatever `def.position` and `def.heading` say, and hangs the
  /// root from it. The scene steps it, hands it the skin's root motion, and switches it off while a ragdoll's pelvis is
  /// free. It lasts, at the same address, until its body or the instance is destroyed or a restore takes it away.
  Result<Mover*> create_mover(InstanceId instance, const MoverDef& def = {});
  Result<Mover*> mover(InstanceId instance);
  Result<const Mover*> mover(InstanceId instance) const;

  // These two attach a controller, which the scene then tells where the instance is. They supply `def.skeleton` and
  // `def.allocator`.
  /// The ground is the world's shapes on `ground_layers`, but for movers and ragdolls, so `def.ground` must be empty.
  /// There is none while the instance's mover is in the air. With no pelvis or legs named, a humanoid's are found.
  Result<std::shared_ptr<FootPlacement>> create_foot_placement(InstanceId instance, const FootPlacementDef& def = {},
                                                               LayerBits ground_layers = all_layers);
  /// With no `def.body`, they keep out of the shapes of the instance's ragdoll, or of one fitted to the prefab.
  Result<std::shared_ptr<SpringBones>> create_spring_bones(InstanceId instance, const SpringBonesDef& def);

  Result<NodeId> create_node(const NodeDef& def = {});
  /// For a node from create_node(). Its children stay where they are, as roots.
  Result<void> destroy_node(NodeId node);

  // These three are refused for a joint, which its skin places. They do not move a skinned mesh either: that is always
  // in the space of its instance's root.
  Result<void> set_local_transform(NodeId node, const Transform& local);
  /// Hangs the node from `parent`, or with no id from the world, keeping its local transform. Refuses a cycle.
  Result<void> set_parent(NodeId node, NodeId parent, Inheritance inherits = Inheritance::all);
  /// Hangs the node from `body`, keeping its local transform. If the body is destroyed, the node stays where it was.
  Result<void> follow_body(NodeId node, BodyId body, Inheritance inherits = Inheritance::all);

  /// No id if it hangs from a body or from the world.
  Result<NodeId> parent(NodeId node) const;
  Result<Transform> local_transform(NodeId node) const;
  /// From the node's space to the world's, as of the last tick: the one for game logic.
  Result<Mat3x4> world_matrix(NodeId node) const;
  /// The same as it is shown, between the last two ticks: the one for a camera or a particle effect.
  Result<Mat3x4> displayed_matrix(NodeId node) const;

  /// Looks among the names and tags of the prefab's nodes, and what add_tag() gave. Finding nothing is no error.
  Result<Tagged> find_tagged(InstanceId instance, std::string_view tag) const;
  /// The first of those nodes, which must exist.
  Result<NodeId> find_node(InstanceId instance, std::string_view tag) const;
  /// Tags any node of the scene, for this instance alone.
  Result<void> add_tag(InstanceId instance, std::string_view tag, NodeId node);
  /// Undoes add_tag().
  Result<void> remove_tag(InstanceId instance, std::string_view tag, NodeId node);

  bool contains(InstanceId instance) const;
  bool contains(SkinId skin) const;
  bool contains(NodeId node) const;

  /// Runs the ticks that `dt` more seconds make due, prepares the display, and returns how many ticks that was.
  Result<int> step(float dt);
  /// Calls `before_tick` before each tick: the place for game logic that must not depend on the frame rate. It may
  /// change the scene, but not step, move or destroy it, and must not throw.
  Result<int> step(float dt, FunctionRef<void()> before_tick);

  /// The world's events from each tick of the last step, in turn. Valid until the next step.
  Events events() const;
  /// The same for the skins' events. Within a tick they are in the order of the instances' indices.
  std::span<const AnimationEvent> animation_events() const;

  /// Every mesh of every instance, less than one tick behind the simulation. Valid until the next call that is not
  /// const.
  std::span<const DrawItem> draw_items();
  /// Shows the instance with no motion when it is next drawn, so that a teleport leaves no streak.
  Result<void> forget_motion(InstanceId instance);

  /// Puts all that later steps depend on into `snapshot`: the world, the clock, instances, nodes, the controllers that
  /// are attached, loads in flight and the last step's events. It may be called from `before_tick`. The scene's
  /// allocator must outlive the snapshot, unless that is cleared first.
  Result<void> save(Snapshot& snapshot) const;
  /// Makes the scene what the saved one was, with the same ids and the same picture. It must have that one's tick
  /// length. An instance or a controller that is in both stays the same object; any other is made again, so ask again
  /// for an Instance or a Skin that was destroyed since. Waits for clips that have to be loaded. Not from inside a
  /// step.
  Result<void> restore(const Snapshot& snapshot, const SceneRestoreDef& def = {});

  /// How many ticks have run.
  std::uint64_t tick_count() const;
  /// A hash of the world, the poses, the layers and their controllers, the nodes, the tags and the ids to come, to find
  /// desyncs. Nothing displayed is in it, and no load until it has had an effect.
  std::uint64_t state_hash() const;
  FrameTimes last_step_times() const;

 private:
  friend class SceneRestorer;
  friend class SceneWriter;
  struct State;
  struct StateDeleter {
    void operator()(State* state) const;
  };

  explicit Scene(State* state);

  std::unique_ptr<State, StateDeleter> state_;
};

}  // namespace sinew

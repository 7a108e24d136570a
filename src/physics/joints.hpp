#pragma once

#include <cstdint>
#include <vector>

#include "core/slot_map.hpp"
#include "physics/bodies.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/joint_axes.hpp"
#include "physics/joint_trees.hpp"
#include "physics/packed_kind.hpp"
#include "sinew/physics/joint.hpp"

namespace sinew {

class BroadPhase;
class DebugDraw;
class NarrowPhase;
class Sleep;
struct EventLog;

/// What the user has said about a joint. Its lane is made from this, and holds all that a step changes.
struct Joint {
  std::int32_t link = none;
  std::int32_t body_a = nobody, body_b = nobody;
  JointFrames frames;
  JointStrength strength;
  bool bodies_collide = false;
  std::uint64_t user_value = 0;
  PackedKind kind;
};

/// The joints, by the indices of their ids. Arguments have been checked by the caller.
class Joints {
 public:
  Joints(const Bodies& bodies, ConstraintGraph& graph, BroadPhase& broad_phase, NarrowPhase& narrow_phase,
         Allocator* allocator);

  JointId add(Joint joint, const JointKind& kind);
  void remove(std::int32_t joint);

  const PagedSlotMap<JointId, Joint>& ids() const { return joints_; }
  const Joint& operator[](std::int32_t joint) const { return joints_[joint]; }

  void set_kind(std::int32_t joint, const JointKind& kind);
  void set_frames(std::int32_t joint, const JointFrames& frames);
  void set_strength(std::int32_t joint, JointStrength strength);
  void set_bodies_collide(std::int32_t joint, bool collide);
  void set_user_value(std::int32_t joint, std::uint64_t value) { joints_[joint].user_value = value; }
  /// Like set_kind, when only the targets of motors differ. Returns whether any that is switched on has changed.
  bool set_targets(std::int32_t joint, const JointKind& kind);
  /// set_frames and set_kind at once, where the two kinds are the same alternative and suit the same layout. Different
  /// joints may be steered from different threads, if none has been added or moved since prepare_steering().
  void steer(std::int32_t joint, const JointFrames& frames, const JointKind& kind);
  void prepare_steering() { graph_.add_joint_annexes(); }

  /// Keeps the body's joints where they are on it, after its mass frame has changed.
  void follow_mass_frame(std::int32_t body);

  /// So that a joint which has been idle does not start again with the load that it bore before.
  void forget_impulses(std::int32_t joint);

  /// False if a joint between the two, or their kinship in a jointed ragdoll, forbids it.
  bool let_collide(std::int32_t body_a, std::int32_t body_b) const {
    if (bodies_.is_carried_past(body_a, body_b) || bodies_.is_carried_past(body_b, body_a)) return false;
    return separating_count_ == 0 || !is_separated(body_a, body_b);
  }

  /// A static body with no shapes, which stands for the world. It is made for the first joint that needs it, and users
  /// never see its id.
  BodyId ground() const { return ground_; }
  void set_ground(BodyId body) { ground_ = body; }
  /// The id of a joint's body as users know it.
  BodyId public_id(std::int32_t body) const;

  JointTrees& trees() { return trees_; }

  // After each step's solve.
  void keep_motors_awake(Sleep& sleep);
  void break_overloaded(EventLog& events);

  // In joint_readings.cpp.
  /// B's frame in A's.
  RigidTransform relative_transform(const Joint& joint) const;
  /// Within half a turn of its twist.
  float twist_reference_of(const Joint& joint) const;
  std::vector<JointId> of(std::int32_t body) const;
  JointState state(std::int32_t joint) const;
  JointReaction reaction(std::int32_t joint) const;
  void draw(DebugDraw& drawer) const;

  /// Works out again what a snapshot leaves out.
  void finish_restore();

 private:
  friend struct SnapshotLayout;

  bool is_separated(std::int32_t body_a, std::int32_t body_b) const;
  void count_separation(const Joint& joint, int change);
  bool is_in_ball_layout(const Joint& joint) const { return graph_[joint.link].layout == ball_layout; }
  void add_link(std::int32_t joint, const JointKind& kind);
  void write_lane(const Joint& joint, const JointKind& kind, float twist);

  const Bodies& bodies_;
  ConstraintGraph& graph_;
  BroadPhase& broad_phase_;
  NarrowPhase& narrow_phase_;
  PagedSlotMap<JointId, Joint> joints_;
  PackedKind::Store kinds_;
  BodyId ground_;
  int separating_count_ = 0;
  int breakable_count_ = 0;
  JointTrees trees_;
};

}  // namespace sinew

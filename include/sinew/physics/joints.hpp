#pragma once

#include <cstdint>
#include <vector>

#include "sinew/core/result.hpp"
#include "sinew/physics/joint.hpp"

namespace sinew {

class Simulation;

/// The part of a world's joints that can be read: a pointer to the world, cheap to copy and valid until the world is
/// destroyed or assigned to. Any number of threads may read at once, while none changes the world.
class ConstWorldJoints {
 public:
  /// What the joint was made from, with any changes since. Its `frames` are always given.
  Result<JointDef> def(JointId joint) const;
  Result<JointState> state(JointId joint) const;
  /// Limits, motors and friction included.
  Result<JointReaction> reaction(JointId joint) const;
  /// By index.
  Result<std::vector<JointId>> of(BodyId body) const;

 protected:
  friend class World;
  explicit ConstWorldJoints(const Simulation& simulation) : simulation_(&simulation) {}

 private:
  const Simulation* simulation_;
};

/// The same, and the calls that change joints. One that fails changes nothing; one that changes how a joint acts wakes
/// its bodies.
class WorldJoints : public ConstWorldJoints {
 public:
  /// The bodies must differ. A joint does nothing while neither is dynamic.
  Result<JointId> create(const JointDef& def) const;
  Result<void> destroy(JointId joint) const;

  /// Replaces limits, motors and friction, or the kind itself. The joint keeps its frames, and carries its load on.
  Result<void> set_kind(JointId joint, const JointKind& kind) const;
  Result<void> set_frames(JointId joint, const JointFrames& frames) const;
  Result<void> set_strength(JointId joint, JointStrength strength) const;
  Result<void> set_bodies_collide(JointId joint, bool collide) const;
  Result<void> set_user_value(JointId joint, std::uint64_t value) const;

  // These two aim a motor and leave its mode, spring and greatest force alone. They are cheap enough for every frame.

  /// For a hinge, a slider or a distance joint.
  Result<void> set_target(JointId joint, float position, float velocity = 0) const;
  /// For a ball, a swing-twist, a hinge or six degrees of freedom; both are of B's frame in A's. Giving the velocity of
  /// a moving target takes away the spring's lag.
  Result<void> set_target_rotation(JointId joint, Quat rotation, Vec3 angular_velocity = {}) const;

 private:
  friend class World;
  explicit WorldJoints(Simulation& simulation) : ConstWorldJoints(simulation), editable_(&simulation) {}

  Simulation* editable_;
};

}  // namespace sinew

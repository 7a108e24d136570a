// The motion of spring bones. Callers hold a StandardFloatMode.
#pragma once

#include "character/spring_rig.hpp"

namespace sinew {

/// Positions are as in a SpringFrame, and velocities are the world's.
struct BoneSwing {
  Vec3 direction;  ///< Of unit length, or zero if the bone has no length.
  Vec3 tail;
  Vec3 velocity;  ///< Of the tail.
};

/// One update's part of the animation.
struct SpringInterval {
  const SpringFrame& from;
  const SpringFrame& to;
  Vec3 travel;  ///< Of the model's origin.
  float dt;
  Vec3 gravity, wind;
};

class SpringSwing {
 public:
  SpringSwing(const SpringRig& rig, Allocator* allocator);

  std::span<BoneSwing> bones() { return bones_; }
  std::span<const BoneSwing> bones() const { return bones_; }

  /// Hangs the bones from each other in the directions that they have, or where they have none, as animated.
  void hang(const SpringFrame& frame);
  /// Gives them the velocities of the animation.
  void launch(const SpringInterval& interval);
  void advance(const SpringInterval& interval);

 private:
  /// A bone in the substep that is under way.
  struct Hanging {
    BoneEnds animated;
    Vec3 head;
    Quat turn;  ///< From as it is animated to as it is.
  };

  /// Returns its length. Its parent must have been turned.
  float attach(std::size_t bone, const BoneEnds& animated);
  void turn(std::size_t bone, Vec3 direction, float length);
  void substep(const SpringInterval& interval, float fraction, float dt);
  Vec3 keep_out(std::size_t bone, Vec3 direction, float length, float scale) const;

  const SpringRig* rig_;
  std::pmr::vector<BoneSwing> bones_;
  std::pmr::vector<Hanging> hanging_;
  std::pmr::vector<RigidTransform> solids_;
};

}  // namespace sinew

// The state of a ragdoll. Snapshots hold these records field by field in this order, each field four bytes wide.
#pragma once

#include <cstdint>

#include "character/ragdoll_handover.hpp"
#include "sinew/character/ragdoll.hpp"

namespace sinew {

/// What a part is doing, which follows from its mode, its parents', and whether the character is reeling.
enum PartRole : std::uint32_t {
  has_body = 1 << 0,      ///< The game can destroy it.
  has_joint = 1 << 1,     ///< Likewise.
  is_kinematic = 1 << 2,  ///< It has a body, and acts as animated.
  is_driven = 1 << 3,     ///< It is dynamic, and a motor or the pelvis' spring pulls it.
  is_guided = 1 << 4,     ///< It is kinematic, or driven all the way up to the world or to a part that is.
  is_limp = 1 << 5,       ///< The joints that it carries keep their pose.
  is_in_world = 1 << 6,   ///< Its handover is measured in the world's space, not its parent's.
};

struct PartState {
  bool has(std::uint32_t any_of) const { return (role & any_of) != 0; }
  bool is_dynamic() const { return has(has_body) && !has(is_kinematic); }
  /// Whether it is just where the animation has it.
  bool is_plain() const { return has(is_kinematic) && handover.clock.is_over(); }
  bool is_slack() const { return !has(is_kinematic | is_driven); }
  RagdollMode set_mode() const { return static_cast<RagdollMode>(mode); }
  float present_weakness() const { return weakness * (1 - recovery.eased()); }
  /// Whether it has yet to take the first step of a fade, and so owes nothing to the animation.
  bool is_about_to_fade() const { return handover.is_fade != 0 && handover.clock.fraction() == 0; }

  std::uint32_t mode = 0;  ///< A RagdollMode.
  std::uint32_t role = 0;
  std::uint32_t holds_pose = 0;  ///< Whether the joints that it carries are held, or easing out of that.
  float strength = 1;
  float weakness = 0;  ///< At the start of `recovery`.
  FadeClock recovery;
  float support = 0;  ///< The share of its weight and of its goal's acceleration that is taken care of.
  float weight = 1;   ///< The gravity scale that its body was last given. The game may set another.

  Vec3 model_position;  ///< Of the animation, to notice cuts.
  Vec3 model_velocity;
  Stride animation;     ///< In world space.
  Stride goal;          ///< The same after its handover: where it is meant to be.
  Screw goal_velocity;  ///< At the centre of mass.
  Handover handover;

  Vec3 anchor;  ///< Its origin in its parent's space. It moves, since joints between parts are animated too.
  Quat excess;  ///< How far the joint's limits are turned aside, to take in a pose that lies beyond them.
};

enum RagdollFlag : std::uint32_t {
  in_the_world = 1 << 0,
  awaits_pose = 1 << 1,  ///< It was made on a skin that had yet to be posed.
  must_teleport = 1 << 2,
  knows_motion = 1 << 3,   ///< Each `model_velocity` is that of the last tick.
  has_unmet_kin = 1 << 4,  ///< Some parts are to collide once they no longer overlap.
};

struct WholeState {
  std::uint32_t flags = 0;
  JointId pelvis_spring;
  float pelvis_strength = 1;
  FadeClock reeling;
  float scale = 1;        ///< Of the shapes. Negative if they are mirrored.
  float tick = 1.F / 60;  ///< The length of the last.
  Mat3x4 model_to_world;
  RigidTransform aimed_from;       ///< That, without its scale, when the goals were last set.
  RigidTransform animated_pelvis;  ///< In the model's space.
};

}  // namespace sinew

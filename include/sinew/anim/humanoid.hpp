// Which joints of a skeleton are the parts of a human body.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "sinew/anim/skeleton.hpp"

namespace sinew {

/// An arm or a leg, as joints of a skeleton. Twist joints may lie between them.
struct HumanLimb {
  int upper = -1;  ///< At the shoulder or the hip.
  int lower = -1;  ///< At the elbow or the knee; below `upper`.
  int end = -1;    ///< The hand or the foot. Below `lower`, except in rigs that hang their feet from the root.
};

struct HumanSide {
  HumanLimb arm;
  HumanLimb leg;
  int shoulder = -1;  ///< The collar bone, or -1.
  int toes = -1;      ///< At the ball of the foot, or -1.
  /// From the thumb to the little finger, each of up to three joints from the knuckle outwards.
  std::array<std::vector<int>, 5> fingers;
};

struct Humanoid {
  int root = -1;           ///< The joint above the hips that would carry root motion, or -1.
  int hips = -1;           ///< The legs and the spine hang from it.
  std::vector<int> spine;  ///< From above the hips to the joint that carries the arms. May be empty.
  std::vector<int> neck;   ///< Between the spine and the head. May be empty.
  int head = -1;           ///< Or -1.
  /// The character's own left, then its right.
  std::array<HumanSide, 2> sides;
};

/// Says what a joint is, where recognition would fail or err.
struct JointRole {
  /// `root`, `hips` or `head`; or `left_` or `right_` and then `shoulder`, `upper_arm`, `lower_arm`, `hand`,
  /// `upper_leg`, `lower_leg`, `foot` or `toes`.
  std::string role;
  std::string joint;
};

/// Recognises a body by its joints' names, in most spellings, and by their hierarchy. Limbs whose names say nothing are
/// found by their shape in the bind pose, which must then be upright. Fails with ErrorCode::mismatch if
/// there are not two arms and two legs on an upright trunk. Safe to call from many threads.
Result<Humanoid> find_humanoid(const Skeleton& skeleton, std::span<const JointRole> roles = {});

}  // namespace sinew

#pragma once

#include "anim/ik/joint_space.hpp"
#include "sinew/anim/ik.hpp"

namespace sinew::ik {

/// A LimbDef with its joints found.
struct Limb {
  int upper = 0, middle = 0, end = 0;
  Vec3 hinge_axis;
  float softness = 0;
  bool end_is_loose = false;  ///< It does not lie below the middle joint.
};

Result<Limb> find_limb(const Skeleton& skeleton, const LimbDef& def);

/// Turns the upper and middle joints to bring the end to the goal's target. `roll` is as in roll_towards().
void solve_limb(Figure& figure, const Limb& limb, const IkGoal& goal, float& roll);

}  // namespace sinew::ik

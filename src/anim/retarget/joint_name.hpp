#pragma once

#include <string_view>

namespace sinew::retarget {

/// What a name calls its joint. `arm` and `leg` are the upper half of the limb in some rigs and the lower in others.
enum class Term {
  none,
  root,
  neck,
  head,
  upper_arm,
  arm,
  lower_arm,
  elbow,
  hand,
  wrist,
  palm,
  upper_leg,
  leg,
  lower_leg,
  knee,
  foot,
  toes,
  thumb,
  index,
  middle,
  ring,
  little,
};

inline constexpr int no_side = -1;

struct JointName {
  Term term = Term::none;
  int side = no_side;      ///< Into Humanoid::sides.
  bool auxiliary = false;  ///< A control, a twist joint or the tip of a chain: not the part that it is named after.
  bool deforms = false;    ///< Marked as Rigify marks the bones that move the mesh.
};

/// Reads `mixamorig:LeftForeArm`, `DEF-forearm.L`, `J_Bip_L_LowerArm`, `lradius` and their like.
JointName read_joint_name(std::string_view name);

}  // namespace sinew::retarget

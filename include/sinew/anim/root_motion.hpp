// Taking a character's travel out of its clips, so that the game can move it instead. Pure functions, as in
// kernels.hpp.
#pragma once

#include "sinew/anim/clip_set.hpp"
#include "sinew/anim/playhead.hpp"

namespace sinew {

/// Which part of a joint's motion is the character's travel. Axes are the model's, whatever lies above the joint.
struct RootMotionDef {
  int joint = -1;  ///< The joint that carries the body, in the driven skeleton; -1 for no root motion.
  bool x = true;
  bool y = false;
  bool z = true;
  bool yaw = false;  ///< The turn about +Y.
};

/// A step of travel, in the model's space as it was before the step: move by `translation`, then turn by `yaw`.
struct RootMotion {
  Vec3 translation;
  float yaw = 0;  ///< Radians about +Y, in [-pi, pi].
};

/// One step and then another.
RootMotion followed_by(const RootMotion& first, const RootMotion& second);
/// `fraction` of the way from one step to another, for blending.
RootMotion lerp(const RootMotion& from, const RootMotion& to, float fraction);
/// Where a model that was at `placement` is after the step.
Transform moved_by(const Transform& placement, const RootMotion& motion);

/// The clip's travel over a sweep: reversed when it goes backwards, and added up over its laps.
Result<RootMotion> root_motion(const BoundClip& clip, const ClipSweep& sweep, const RootMotionDef& def);

/// Like sample(), with the travel since the start of the clip taken out of the joint.
Result<void> sample_in_place(const BoundClip& clip, float time, const RootMotionDef& def, Pose& pose,
                             const Blend& blend = {});

}  // namespace sinew

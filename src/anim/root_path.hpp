#pragma once

#include "sinew/anim/root_motion.hpp"

namespace sinew {

Result<void> check_root_motion(const RootMotionDef& def, const Skeleton& skeleton);

/// The path of an imagined frame that carries the joint: where the character is, if it began the clip at the origin.
/// The travel between two times is the step from one place on the path to the other, and what stays in the pose is the
/// joint as seen from the path. So the two together always give the clip as it was made.
/// The definition has been checked and names a joint, and the caller holds a StandardFloatMode.
class RootPath {
 public:
  RootPath(const BoundClip& clip, const RootMotionDef& def);

  RootMotion travel(const ClipSweep& sweep) const;
  void sample_in_place(float time, Pose& pose, const Blend& blend) const;

 private:
  Mat3x4 model_matrix(int joint, float time) const;
  RootMotion place_of(const Mat3x4& joint) const;
  RootMotion travel_in_lap(const ClipSweep& sweep, int lap) const;

  const BoundClip& clip_;
  RootMotionDef def_;
  RigidTransform start_;
};

}  // namespace sinew

#pragma once

#include "sinew/math/transform.hpp"

namespace sinew::retarget {

/// Gives a joint of the target the local motion of one of the source, about its own bind transform.
struct JointCopy {
  int source = 0;
  int target = 0;
  Transform source_bind;
  Transform target_bind;
  Quat before, after;  ///< Stand on either side of the source's rotation. They change the axes between two rigs.
  Mat3 travel;         ///< From a move in the space of the source's parent to one in that of the target's.
};

inline Transform apply(const JointCopy& copy, const Transform& source) {
  Transform local = copy.target_bind;
  local.rotation = copy.before * source.rotation * copy.after;
  local.translation += copy.travel * (source.translation - copy.source_bind.translation);
  for (int axis = 0; axis < 3; ++axis) {
    const float bound = copy.source_bind.scale[axis];
    local.scale[axis] = bound == 0 ? source.scale[axis] : local.scale[axis] * (source.scale[axis] / bound);
  }
  return local;
}

}  // namespace sinew::retarget

#pragma once

#include "sinew/anim/skeleton.hpp"

namespace sinew {

/// A definition that makes this skeleton again.
inline SkeletonDef definition_of(const Skeleton& skeleton) {
  SkeletonDef def{.name = skeleton.name()};
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    const Transform rest = skeleton.rest_pose().joint(joint), bind = skeleton.bind_pose().joint(joint);
    def.joints.push_back({skeleton.joint_names()[joint], skeleton.parents()[joint], rest});
    if (bind != rest) def.joints.back().bind = bind;
  }
  for (int morph = 0; morph < skeleton.morph_count(); ++morph) {
    def.morphs.push_back({skeleton.morph_names()[morph], skeleton.rest_pose().morph_weights()[morph]});
  }
  return def;
}

}  // namespace sinew

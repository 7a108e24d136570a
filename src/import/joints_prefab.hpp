#pragma once

#include "sinew/asset/prefab.hpp"

namespace sinew {

/// A prefab with a node for each joint, and nothing else: not even its clip set.
inline Prefab prefab_of_joints(const std::shared_ptr<const Skeleton>& skeleton) {
  Prefab prefab{.name = skeleton->name(), .skeleton = skeleton};
  for (int joint = 0; joint < skeleton->joint_count(); ++joint) {
    const std::string& name = skeleton->joint_names()[joint];
    prefab.nodes.push_back({.name = name,
                            .parent = skeleton->parents()[joint],
                            .local = skeleton->rest_pose().joint(joint),
                            .joint = joint,
                            .tags = {name}});
  }
  return prefab;
}

}  // namespace sinew

#pragma once

#include <string>

#include "core/slot_map.hpp"
#include "scene/blueprint.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

struct UserTag {
  std::pmr::string tag;
  NodeId node;  ///< May be stale.
};

struct InstanceState {
  std::shared_ptr<Blueprint> blueprint;
  std::pmr::vector<NodeId> nodes;  ///< One for each of the prefab's, and last the root.
  SkinId skin;
  std::shared_ptr<ClipPlayer> player;
  std::pmr::vector<UserTag> tags;
};

using Instances = SlotMap<InstanceId, InstanceState>;

}  // namespace sinew

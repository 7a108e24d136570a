#pragma once

#include "import/gltf/source.hpp"
#include "sinew/asset/prefab.hpp"

namespace sinew::gltf {

/// The nodes of the default scene, and the joints: the nodes of skins, those whose transform is animated, and all their
/// ancestors. They are in depth-first order with siblings sorted by name, so that one rig gets one order however it
/// was exported. Joints are numbered in that order too.
struct Hierarchy {
  std::vector<PrefabNode> nodes;

  // By index in the file.
  std::vector<int> node_of;  ///< Into `nodes`, or -1.
  std::vector<bool> in_scene;
  std::vector<bool> in_skin;

  int joint_of(int source_index) const { return nodes[node_of[source_index]].joint; }
};

/// Refuses cycles, nodes with two parents, and trees that are too deep.
Result<Hierarchy> import_hierarchy(const Source& source);

}  // namespace sinew::gltf

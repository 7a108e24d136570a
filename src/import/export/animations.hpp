#pragma once

#include "import/export/glb.hpp"
#include "sinew/anim/clip.hpp"

namespace sinew::glb {

/// A node whose mesh is weighted by a run of the skeleton's morphs.
struct MorphedNode {
  int node = 0;
  int first = 0;
  int count = 0;
};

/// Where a skeleton's joints and morphs lie among the file's nodes.
struct AnimationTargets {
  const Skeleton* skeleton = nullptr;
  std::vector<int> joint_nodes;
  std::vector<MorphedNode> morphed_nodes;
};

/// The clip, with its channels moved to the joints and morphs of the same names in `skeleton`.
Result<ClipDef> fit_to_skeleton(const ClipDef& clip, const std::shared_ptr<const Skeleton>& skeleton);

/// One element of "animations". The clip is on the targets' skeleton.
Result<std::string> write_animation(const ClipDef& clip, const AnimationTargets& targets, Data& data);

}  // namespace sinew::glb

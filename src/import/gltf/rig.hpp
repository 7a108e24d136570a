#pragma once

#include "import/gltf/hierarchy.hpp"

namespace sinew::gltf {

/// The skeleton's morphs for the targets of one node's mesh.
struct MorphRange {
  int first = 0;
  int count = 0;
};

/// All that animation acts on.
struct Rig {
  Hierarchy hierarchy;
  std::shared_ptr<const Skeleton> skeleton;
  std::vector<SkinBindingDef> skins;  ///< As the file lists them.
  std::vector<MorphRange> morphs;     ///< By the node's index in the file.
};

Result<Rig> import_rig(const Source& source, const std::string& name);

}  // namespace sinew::gltf

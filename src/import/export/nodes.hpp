#pragma once

#include "import/export/animations.hpp"
#include "sinew/asset/prefab.hpp"

namespace sinew::glb {

/// Adds the scene, its nodes, meshes and skins to `root`. The prefab has passed validate(), and the clips are on its
/// skeleton. Nodes keep the order of the source file.
Result<AnimationTargets> write_nodes(const Prefab& prefab, std::span<const ClipDef> clips, Data& data,
                                     JsonObjectText& root);

}  // namespace sinew::glb

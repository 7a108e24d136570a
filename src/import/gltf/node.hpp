#pragma once

#include "import/gltf/source.hpp"
#include "sinew/asset/prefab.hpp"

namespace sinew::gltf {

/// One node's name, transform and tags. Its parent and joint are left at -1.
Result<PrefabNode> import_node(const Source& source, int index);

}  // namespace sinew::gltf

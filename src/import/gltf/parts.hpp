#pragma once

#include "import/gltf/rig.hpp"

namespace sinew::gltf {

/// Adds a part for each primitive in the scene, and the bindings that they use, to a prefab that has the rig's nodes.
/// Parts share meshes and equal bindings. A primitive without a material gets the one after the file's last.
Result<void> import_parts(const Source& source, const Rig& rig, Prefab& prefab);

}  // namespace sinew::gltf

#pragma once

#include "import/export/glb.hpp"
#include "sinew/asset/prefab.hpp"

namespace sinew::glb {

/// The members of a primitive, all but its material. A textured one gets texture coordinates even if it has none.
JsonObjectText write_primitive(const MeshDef& mesh, bool is_textured, Data& data);

/// Adds "materials", in the same order, and their textures, samplers and images to `root`.
Result<void> write_materials(std::span<const Material> materials, Data& data, JsonObjectText& root);

}  // namespace sinew::glb

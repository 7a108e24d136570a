#pragma once

#include "import/gltf/source.hpp"
#include "sinew/anim/mesh.hpp"

namespace sinew::gltf {

/// Whether the primitive says how a skin moves it.
bool has_influences(const tinygltf::Primitive& primitive);

/// One primitive of one mesh, with its vertices in the file's order. Unless it is `skinned`, influences are left out.
Result<std::shared_ptr<const Mesh>> import_primitive(const Source& source, int mesh, int primitive, bool skinned);

}  // namespace sinew::gltf

#pragma once

#include "sinew/anim/mesh.hpp"

namespace sinew {

/// Gives the mesh and its morph targets normals, without adding or moving a vertex: smooth where triangles share
/// vertices, and flat where they do not. Its indices and the sizes of its arrays must be valid.
void generate_normals(MeshDef& mesh);

}  // namespace sinew

#pragma once

#include <vector>

#include "sinew/anim/mesh.hpp"
#include "viewer/shader.hpp"
#include "viewer/texel_buffer.hpp"

namespace sinew {

/// A mesh's vertices, indices and morph targets in the driver's memory, laid out for mesh.vert.
class GpuMesh {
 public:
  explicit GpuMesh(const Mesh& mesh);

  /// One draw call, with the shader in use.
  void draw(const Shader& shader, int instance_count, bool skinned) const;

 private:
  template <class T>
  void upload(GLenum target, const std::vector<T>& values);
  template <class Vector>
  void add_attribute(GLuint location, const std::vector<Vector>& values);
  void add_influences(const MeshDef& def);
  void add_morph_targets(const MeshDef& def);

  GlVertexArray vertex_array_;
  std::vector<GlBuffer> buffers_;
  TexelBuffer morph_offsets_{morph_unit};
  int vertex_count_;
  int index_count_;
  int influence_count_;
};

}  // namespace sinew

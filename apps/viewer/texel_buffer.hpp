#pragma once

#include <span>

#include "sinew/math/vector.hpp"
#include "viewer/gl_object.hpp"

namespace sinew {

/// An array that a shader reads through a samplerBuffer.
class TexelBuffer {
 public:
  explicit TexelBuffer(TextureUnit unit) : unit_(unit) {}

  /// `usage` is as for glBufferData.
  void upload(std::span<const Vec4> texels, GLenum usage);
  void bind() const { bind_texture(unit_, GL_TEXTURE_BUFFER, texture_); }

 private:
  TextureUnit unit_;
  GlBuffer buffer_;
  GlTexture texture_;
};

}  // namespace sinew

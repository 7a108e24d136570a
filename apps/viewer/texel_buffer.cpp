#include "viewer/texel_buffer.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace sinew {

void TexelBuffer::upload(std::span<const Vec4> texels, GLenum usage) {
  const std::size_t limit = gl_limit(GL_MAX_TEXTURE_BUFFER_SIZE);
  if (texels.size() > limit) {
    throw std::runtime_error(
        fmt::format("too much to draw: a buffer of {} texels, where the OpenGL driver takes {}", texels.size(), limit));
  }
  glBindBuffer(GL_TEXTURE_BUFFER, buffer_);
  glBufferData(GL_TEXTURE_BUFFER, texels.size_bytes(), texels.data(), usage);
  bind();
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_);
}

}  // namespace sinew

#include "viewer/gpu_texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace sinew {
namespace {

GLint to_gl(TextureWrap wrap) {
  if (wrap == TextureWrap::clamp_to_edge) return GL_CLAMP_TO_EDGE;
  return wrap == TextureWrap::mirrored_repeat ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

GLint to_gl(TextureFilter filter, bool mipmaps) {
  if (filter == TextureFilter::nearest) return mipmaps ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST;
  return mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR;
}

}  // namespace

GpuTexture::GpuTexture(const Texture& texture) {
  if (const int limit = gl_limit(GL_MAX_TEXTURE_SIZE); std::max(texture.width, texture.height) > limit) {
    throw std::runtime_error(fmt::format("a texture is {} by {} pixels, and the OpenGL driver takes {} a side",
                                         texture.width, texture.height, limit));
  }
  bind_texture(base_color_unit, GL_TEXTURE_2D, texture_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, texture.width, texture.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               texture.pixels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
}

void GpuTexture::bind(const TextureSampler& sampler) const {
  bind_texture(base_color_unit, GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, to_gl(sampler.wrap_u));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, to_gl(sampler.wrap_v));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, to_gl(sampler.magnify, false));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, to_gl(sampler.minify, sampler.mipmaps));
}

}  // namespace sinew

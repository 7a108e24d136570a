#include "viewer/render_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace sinew {

RenderTarget::RenderTarget(PixelSize size) : size_(size) {
  const auto attach = [size](GLuint framebuffer, GLenum point, GLuint storage, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, storage);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      throw std::runtime_error(fmt::format("the OpenGL driver cannot draw {} by {} pixels", size.width, size.height));
    }
  };
  const int samples = std::min(4, gl_limit(GL_MAX_SAMPLES));
  attach(multisampled_, GL_COLOR_ATTACHMENT0, color_samples_, GL_SRGB8_ALPHA8, samples);
  attach(multisampled_, GL_DEPTH_ATTACHMENT, depth_samples_, GL_DEPTH_COMPONENT24, samples);
  attach(resolved_, GL_COLOR_ATTACHMENT0, color_, GL_SRGB8_ALPHA8, 0);
}

void RenderTarget::begin() const {
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
  glViewport(0, 0, size_.width, size_.height);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void RenderTarget::end() const {
  copy(multisampled_, resolved_);
  glDisable(GL_FRAMEBUFFER_SRGB);
}

Picture RenderTarget::read() const {
  Picture picture{size_, std::vector<Pixel>(static_cast<std::size_t>(size_.width) * size_.height)};
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_BYTE, picture.pixels.data());
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error(fmt::format("the OpenGL driver failed to draw, with error {:#06x}", error));
  }

  const auto row = [&](int y) { return picture.pixels.begin() + y * size_.width; };
  for (int y = 0; y < size_.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size_.height - 1 - y));
  return picture;
}

void RenderTarget::copy_to_window() const { copy(resolved_, 0); }

void RenderTarget::copy(GLuint from, GLuint to) const {
  const auto [width, height] = size_;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace sinew

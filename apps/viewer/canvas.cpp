#include "viewer/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace sinew {
namespace {

void copy_pixels(GLuint from, GLuint to, int left, int bottom, PixelSize size) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size.width, size.height, left, bottom, left + size.width, bottom + size.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

void attach_storage(GLuint framebuffer, GLenum point, GLuint storage, GLenum format, PixelSize size, int samples) {
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, storage);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error(fmt::format("the OpenGL driver cannot draw {} by {} pixels", size.width, size.height));
  }
}

Canvas::Canvas(PixelSize size) : size_(size) {
  attach_storage(framebuffer_, GL_COLOR_ATTACHMENT0, color_, GL_SRGB8_ALPHA8, size, 0);
}

void Canvas::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, size_.width, size_.height);
}

void Canvas::paste(GLuint framebuffer, PixelRect place) const {
  copy_pixels(framebuffer, framebuffer_, place.left, size_.height - place.top - place.size.height, place.size);
}

Picture Canvas::read() const {
  Picture picture{size_, std::vector<Pixel>(static_cast<std::size_t>(size_.width) * size_.height)};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_BYTE, picture.pixels.data());
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error(fmt::format("the OpenGL driver failed to draw, with error {:#06x}", error));
  }

  const auto row = [&](int y) { return picture.pixels.begin() + y * size_.width; };
  for (int y = 0; y < size_.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size_.height - 1 - y));
  return picture;
}

void Canvas::copy_to_window() const { copy_pixels(framebuffer_, 0, 0, 0, size_); }

}  // namespace sinew

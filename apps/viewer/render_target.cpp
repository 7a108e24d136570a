#include "viewer/render_target.hpp"

#include <algorithm>

namespace sinew {

RenderTarget::RenderTarget(PixelSize size) : resolved_(size) {
  const int samples = std::min(4, gl_limit(GL_MAX_SAMPLES));
  attach_storage(multisampled_, GL_COLOR_ATTACHMENT0, color_samples_, GL_SRGB8_ALPHA8, size, samples);
  attach_storage(multisampled_, GL_DEPTH_ATTACHMENT, depth_samples_, GL_DEPTH_COMPONENT24, size, samples);
}

void RenderTarget::begin() const {
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
  glViewport(0, 0, size().width, size().height);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

const Canvas& RenderTarget::end() const {
  resolved_.paste(multisampled_, {.size = size()});
  glDisable(GL_FRAMEBUFFER_SRGB);
  return resolved_;
}

}  // namespace sinew

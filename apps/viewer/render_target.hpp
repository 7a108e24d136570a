#pragma once

#include "viewer/gl_object.hpp"
#include "viewer/picture.hpp"

namespace sinew {

/// A multisampled sRGB frame buffer. Windows are drawn through one too, so they show just what a screenshot does.
class RenderTarget {
 public:
  explicit RenderTarget(PixelSize size);

  PixelSize size() const { return size_; }

  void begin() const;
  /// Averages the samples, for read() and copy_to_window().
  void end() const;

  Picture read() const;
  void copy_to_window() const;

 private:
  void copy(GLuint from, GLuint to) const;

  PixelSize size_;
  GlRenderbuffer color_samples_, depth_samples_, color_;
  GlFramebuffer multisampled_, resolved_;
};

}  // namespace sinew

#pragma once

#include "viewer/gl_object.hpp"
#include "viewer/picture.hpp"

namespace sinew {

/// A picture in OpenGL's memory. Windows are drawn through one too, so they show just what a screenshot does.
class Canvas {
 public:
  explicit Canvas(PixelSize size);

  PixelSize size() const { return size_; }

  /// Sends what is drawn next here.
  void bind() const;
  /// Copies the bottom left corner of a frame buffer into `place`, averaging any samples.
  void paste(GLuint framebuffer, PixelRect place) const;
  void paste(const Canvas& other, int left, int top) const { paste(other.framebuffer_, {left, top, other.size_}); }

  Picture read() const;
  void copy_to_window() const;

 private:
  PixelSize size_;
  GlRenderbuffer color_;
  GlFramebuffer framebuffer_;
};

/// Gives `storage` memory and makes it a part of `framebuffer`. A driver's refusal is thrown.
void attach_storage(GLuint framebuffer, GLenum point, GLuint storage, GLenum format, PixelSize size, int samples);

}  // namespace sinew

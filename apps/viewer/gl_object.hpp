// Owners of OpenGL objects. Each must be destroyed before its context.
#pragma once

#include <epoxy/gl.h>

#include <utility>

namespace sinew {

/// libepoxy's functions are pointers that it fills in on first use, hence the references.
template <auto& generate, auto& destroy>
class GlObject {
 public:
  GlObject() { generate(1, &name_); }
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject() { destroy(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

/// Where the shaders find each texture.
enum TextureUnit { instance_unit, morph_unit, base_color_unit, shadow_unit };

inline void bind_texture(TextureUnit unit, GLenum target, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target, texture);
}

inline int gl_limit(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace sinew

#pragma once

#include <initializer_list>
#include <string_view>

#include "sinew/math/matrix.hpp"
#include "viewer/gl_object.hpp"

namespace sinew {

/// A linked program. Each stage is the given pieces of GLSL, one after another.
class Shader {
 public:
  using Sources = std::initializer_list<std::string_view>;

  Shader(Sources vertex, Sources fragment);
  ~Shader();
  Shader(const Shader&) = delete;
  Shader& operator=(const Shader&) = delete;

  void use() const { glUseProgram(program_); }

  // For the shader in use. A uniform that it does not have is ignored.
  void set(const char* name, int value) const { glUniform1i(find(name), value); }
  void set(const char* name, float value) const { glUniform1f(find(name), value); }
  void set(const char* name, Vec3 value) const { glUniform3f(find(name), value.x, value.y, value.z); }
  void set(const char* name, Vec4 value) const { glUniform4f(find(name), value.x, value.y, value.z, value.w); }
  void set(const char* name, const Mat3& value) const {
    glUniformMatrix3fv(find(name), 1, GL_FALSE, &value.columns[0].x);
  }
  void set(const char* name, const Mat4& value) const {
    glUniformMatrix4fv(find(name), 1, GL_FALSE, &value.columns[0].x);
  }

 private:
  GLint find(const char* name) const { return glGetUniformLocation(program_, name); }

  GLuint program_;
};

}  // namespace sinew

#include "viewer/shader.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace sinew {
namespace {

using Log = std::array<char, 2048>;

void attach_stage(GLuint program, GLenum stage, Shader::Sources sources) {
  std::string source = "#version 330 core\n";
  for (const std::string_view piece : sources) source += piece;
  const char* text = source.c_str();

  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives on until the program goes.

  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_TRUE) return;
  Log log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("the OpenGL driver cannot compile a shader: ") + log.data());
}

}  // namespace

Shader::Shader(Sources vertex, Sources fragment) : program_(glCreateProgram()) {
  attach_stage(program_, GL_VERTEX_SHADER, vertex);
  attach_stage(program_, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program_);

  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) {
    Log log{};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the OpenGL driver cannot link a shader: ") + log.data());
  }

  use();
  set("instance_data", instance_unit);
  set("morph_offsets", morph_unit);
  set("base_color_texture", base_color_unit);
  set("shadow_map", shadow_unit);
}

Shader::~Shader() { glDeleteProgram(program_); }

}  // namespace sinew

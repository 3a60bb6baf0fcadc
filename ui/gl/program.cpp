#include "ui/gl/program.h"

#include <fmt/core.h>

#include <array>
#include <string>

#include "core/base/error.h"
#include "ui/gl/calls.h"
#include "ui/shell/embedded.h"

namespace ks::ui {
namespace {

[[noreturn]] void refuse(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
  std::array<char, 512> log{};
  get_log(object, log.size(), nullptr, log.data());
  throw Error(std::string("the graphics driver refuses a shader: ") + log.data());
}

GlObject compile(GLenum stage, std::string_view source, std::string_view macro = {}) {
  GlObject shader(glCreateShader(stage), [](GLuint old) { glDeleteShader(old); });
  const std::string whole =
      fmt::format("#version 330 core\n{}{}\n{}", macro.empty() ? "" : "#define ", macro, source);
  const char* text = whole.c_str();
  glShaderSource(shader.name(), 1, &text, nullptr);
  glCompileShader(shader.name());
  GLint compiled = 0;
  glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) refuse(shader.name(), glGetShaderInfoLog);
  return shader;
}

}  // namespace

Program::Program(std::string_view fragment_source, std::string_view macro)
    : program_(glCreateProgram(), [](GLuint old) { glDeleteProgram(old); }) {
  const GlObject vertex = compile(GL_VERTEX_SHADER, embedded::cover_shader());
  const GlObject fragment = compile(GL_FRAGMENT_SHADER, fragment_source, macro);
  glAttachShader(program_.name(), vertex.name());
  glAttachShader(program_.name(), fragment.name());
  glLinkProgram(program_.name());
  GLint linked = 0;
  glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
  if (linked == 0) refuse(program_.name(), glGetProgramInfoLog);
}

void Program::use() const {
  glUseProgram(program_.name());
}

int Program::uniform(const char* name) const {
  return glGetUniformLocation(program_.name(), name);
}

}  // namespace ks::ui

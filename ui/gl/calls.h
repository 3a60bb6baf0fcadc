#pragma once

#include <glad/gl.h>

#include "ui/gl/object.h"

namespace ks::ui {

inline GlObject make_texture() {
  GLuint name = 0;
  glGenTextures(1, &name);
  return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

inline GlObject make_buffer() {
  GLuint name = 0;
  glGenBuffers(1, &name);
  return {name, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

inline GlObject make_framebuffer() {
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  return {name, [](GLuint old) { glDeleteFramebuffers(1, &old); }};
}

inline GlObject make_vertex_array() {
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  return {name, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

inline int gl_integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// Sets the bound texture's filters. With the defaults, a texture without mipmaps reads as black.
inline void use_nearest_texels() {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

}  // namespace ks::ui

#include "ui/gl/surface.h"

#include <fmt/core.h>

#include <array>

#include "core/error.h"
#include "ui/gl/calls.h"

namespace ks::ui {
namespace {

struct TexelFormat {
  GLint stored;
  GLenum layout;
  GLenum type;
};

// Colour is stored with four channels, because CUDA cannot share a texture of three.
TexelFormat format_of(const Shape& shape) {
  if (shape.channels == 3) return {GL_RGBA8UI, GL_RGB_INTEGER, GL_UNSIGNED_BYTE};
  if (shape.type == ValueType::u16) return {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT};
  if (shape.type == ValueType::u32) return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
  return {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE};
}

GLint row_length(const Buffer& buffer) {
  return static_cast<GLint>(buffer.pitch() / buffer.shape().pixel_bytes());
}

}  // namespace

void Surface::check_fits(const Shape& shape) {
  if (shape.type == ValueType::f32) {
    if (shape.bytes() / sizeof(float) <= static_cast<std::size_t>(gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE)))
      return;
    throw Error(
        "there are more glyphs than this graphics driver can draw; use a larger cell or a smaller block");
  }
  const int largest = gl_integer(GL_MAX_TEXTURE_SIZE);
  if (shape.width > largest || shape.height > largest) {
    throw Error(fmt::format(
        "this graphics driver shows at most {} px a side; the commands can still process it", largest));
  }
}

Surface::Surface()
    : texture_(make_texture()),
      framebuffer_(make_framebuffer()),
      buffer_(make_buffer()),
      buffer_texture_(make_texture()) {}

bool Surface::has_room_for(const Shape& shape) const {
  return shape == shape_ || (is_buffer() && shape.type == ValueType::f32 && shape.bytes() <= buffer_bytes_);
}

void Surface::reshape(const Shape& shape) {
  if (!has_room_for(shape)) {
    check_fits(shape);
    if (shape.type == ValueType::f32) {
      glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
      glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(shape.bytes()), nullptr, GL_DYNAMIC_DRAW);
      glBindTexture(GL_TEXTURE_BUFFER, buffer_texture_.name());
      glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, buffer_.name());
      buffer_bytes_ = shape.bytes();
    } else {
      const TexelFormat format = format_of(shape);
      glBindTexture(GL_TEXTURE_2D, texture_.name());
      glTexImage2D(GL_TEXTURE_2D, 0, format.stored, shape.width, shape.height, 0, format.layout, format.type,
                   nullptr);
      use_nearest_texels();
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
      shape_ = {};
      throw Error(error == GL_OUT_OF_MEMORY
                      ? "the graphics card has no memory left to show it; close other programs"
                      : fmt::format("OpenGL cannot hold it (error {:#x})", error));
    }
  }
  shape_ = shape;
}

void Surface::upload(const Buffer& values) {
  if (is_buffer()) {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    const auto bytes = static_cast<GLsizeiptr>(shape_.row_bytes());
    for (int y = 0; y < shape_.height; ++y)
      glBufferSubData(GL_TEXTURE_BUFFER, y * bytes, bytes, values.row(y));
    return;
  }
  const TexelFormat format = format_of(shape_);
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length(values));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, shape_.width, shape_.height, format.layout, format.type,
                  values.row(0));
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

Buffer Surface::read_back() const {
  Buffer values(shape_);
  if (is_buffer()) {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    const auto bytes = static_cast<GLsizeiptr>(shape_.row_bytes());
    for (int y = 0; y < shape_.height; ++y)
      glGetBufferSubData(GL_TEXTURE_BUFFER, y * bytes, bytes, values.row(y));
    return values;
  }
  const TexelFormat format = format_of(shape_);
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glPixelStorei(GL_PACK_ROW_LENGTH, row_length(values));
  glGetTexImage(GL_TEXTURE_2D, 0, format.layout, format.type, values.row(0));
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  return values;
}

std::vector<double> Surface::read_pixel(int x, int y) const {
  if (x < 0 || x >= shape_.width || y < 0 || y >= shape_.height) return {};
  if (is_buffer()) {
    std::vector<float> values(shape_.channels);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    glGetBufferSubData(GL_TEXTURE_BUFFER,
                       static_cast<GLintptr>(y * shape_.row_bytes() + x * shape_.pixel_bytes()),
                       static_cast<GLsizeiptr>(shape_.pixel_bytes()), values.data());
    return {values.begin(), values.end()};
  }
  std::array<GLuint, 4> values{};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
  glReadPixels(x, y, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, values.data());
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  return {values.begin(), values.begin() + shape_.channels};
}

}  // namespace ks::ui

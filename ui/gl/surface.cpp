#include "ui/gl/surface.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/error.h"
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

Size texture_size(const Shape& shape) {
  if (!Surface::must_fold(shape)) return shape.size();
  const std::int64_t side = std::bit_floor<unsigned>(gl_integer(GL_MAX_TEXTURE_SIZE));  // for picture.frag
  return {static_cast<int>(side),
          static_cast<int>(divide_up(std::int64_t{shape.width} * shape.height, side))};
}

}  // namespace

bool Surface::must_fold(const Shape& shape) {
  return shape.type != ValueType::f32 &&
         std::max(shape.width, shape.height) > gl_integer(GL_MAX_TEXTURE_SIZE);
}

void Surface::check_fits(const Shape& shape) {
  if (shape.type == ValueType::f32) {
    if (shape.bytes() / sizeof(float) <= static_cast<std::size_t>(gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE)))
      return;
    throw Error(
        "there are more glyphs than this graphics driver can draw; use a larger cell or a smaller block");
  }
  const Size texture = texture_size(shape);
  if (texture.height > gl_integer(GL_MAX_TEXTURE_SIZE)) {
    throw Error(
        fmt::format("this graphics driver shows at most {} megapixels; the commands can still process it",
                    std::int64_t{texture.width} * texture.width / 1'000'000));
  }
}

Surface::Surface()
    : planes_{make_texture(), make_texture(), make_texture(), make_texture()},
      framebuffer_(make_framebuffer()),
      buffer_(make_buffer()),
      buffer_texture_(make_texture()) {}

std::size_t Surface::plane_for(const Shape& shape) {
  return shape.channels == 3 ? 0 : std::bit_width<unsigned>(bytes_of(shape.type));
}

bool Surface::has_room_for(const Shape& shape) const {
  return shape.type == ValueType::f32 ? shape.bytes() <= buffer_bytes_
                                      : shape == plane_shapes_.at(plane_for(shape));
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
      for (std::size_t i = 0; i < planes_.size(); ++i) {
        if (plane_shapes_[i] == Shape{} || plane_shapes_[i].size() == shape.size()) continue;
        planes_[i] = make_texture();  // Mesa keeps the storage of a texture that is merely emptied
        plane_shapes_[i] = {};
      }
      plane_shapes_.at(plane_for(shape)) = shape;
      const TexelFormat format = format_of(shape);
      glBindTexture(GL_TEXTURE_2D, planes_.at(plane_for(shape)).name());
      const Size size = texture_size(shape);
      texture_width_ = size.width;
      glTexImage2D(GL_TEXTURE_2D, 0, format.stored, size.width, size.height, 0, format.layout, format.type,
                   nullptr);
      use_nearest_texels();
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
      shape_ = {};
      plane_shapes_ = {};
      buffer_bytes_ = 0;
      throw Error(error == GL_OUT_OF_MEMORY
                      ? "the graphics card has no memory left to show it; close other programs"
                      : fmt::format("OpenGL cannot hold it (error {:#x})", error));
    }
  }
  shape_ = shape;
}

void Surface::for_each_run(int x, int y, int count,
                           const std::function<void(int, int, int, int)>& use) const {
  for (const int end = x + count; x < end;) {
    const int index = y * shape_.width + x;
    const int run = std::min(end - x, texture_width_ - index % texture_width_);
    use(x, run, index % texture_width_, index / texture_width_);
    x += run;
  }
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
  glBindTexture(GL_TEXTURE_2D, plane().name());
  if (must_fold(shape_)) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int y = 0; y < shape_.height; ++y) {
      for_each_run(0, y, shape_.width, [&](int x, int count, int column, int row) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, column, row, count, 1, format.layout, format.type,
                        values.row(y) + x * shape_.pixel_bytes());
      });
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return;
  }
  glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length(values));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, shape_.width, shape_.height, format.layout, format.type,
                  values.row(0));
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

Buffer Surface::read_back() const {
  if (must_fold(shape_)) throw std::logic_error("a folded surface is read row by row");
  Buffer values(shape_);
  if (is_buffer()) {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    const auto bytes = static_cast<GLsizeiptr>(shape_.row_bytes());
    for (int y = 0; y < shape_.height; ++y)
      glGetBufferSubData(GL_TEXTURE_BUFFER, y * bytes, bytes, values.row(y));
    return values;
  }
  const TexelFormat format = format_of(shape_);
  glBindTexture(GL_TEXTURE_2D, plane().name());
  glPixelStorei(GL_PACK_ROW_LENGTH, row_length(values));
  glGetTexImage(GL_TEXTURE_2D, 0, format.layout, format.type, values.row(0));
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  return values;
}

std::vector<double> Surface::read_row(int x, int y, int count) const {
  if (x < 0 || count < 1 || x + count > shape_.width || y < 0 || y >= shape_.height) return {};
  if (is_buffer()) {
    std::vector<float> values(static_cast<std::size_t>(count) * shape_.channels);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    glGetBufferSubData(GL_TEXTURE_BUFFER,
                       static_cast<GLintptr>(y * shape_.row_bytes() + x * shape_.pixel_bytes()),
                       static_cast<GLsizeiptr>(count * shape_.pixel_bytes()), values.data());
    return {values.begin(), values.end()};
  }
  std::vector<std::array<GLuint, 4>> texels(count);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, plane().name(), 0);
  for_each_run(x, y, count, [&](int first, int run, int column, int row) {
    glReadPixels(column, row, run, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, &texels[first - x]);
  });
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  std::vector<double> values;
  for (const auto& texel : texels)
    values.insert(values.end(), texel.begin(), texel.begin() + shape_.channels);
  return values;
}

}  // namespace ks::ui

#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/image/buffer.h"
#include "ui/gl/object.h"

namespace ks::ui {

// A Buffer's values where shaders can read them: whole numbers in a 2D texture, floats in a buffer object.
class Surface {
 public:
  Surface();

  // Throws Error if the shape exceeds the driver's limits.
  static void check_fits(const Shape& shape);

  // A picture that is wider or higher than a texture is stored as one long row, folded at the texture's edge.
  static bool must_fold(const Shape& shape);

  const Shape& shape() const { return shape_; }
  bool is_buffer() const { return shape_.type == ValueType::f32; }
  // The object that holds the values, and the texture through which shaders read them.
  unsigned storage() const { return is_buffer() ? buffer_.name() : plane().name(); }
  unsigned texture() const { return is_buffer() ? buffer_texture_.name() : plane().name(); }

  // Whether `reshape` would leave all storage as it is.
  bool has_room_for(const Shape& shape) const;
  // Gives the surface a new shape, with undefined values. Throws Error if OpenGL cannot hold that many.
  void reshape(const Shape& shape);
  // Copies the values from a host buffer of the surface's shape.
  void upload(const Buffer& values);

  Buffer read_back() const;
  // Reads one pixel, as a value for each channel.
  std::vector<double> read_pixel(int x, int y) const { return read_row(x, y, 1); }
  // Reads `count` pixels of a row. The result is empty unless all of them are inside the surface.
  std::vector<double> read_row(int x, int y, int count) const;

 private:
  // Splits the pixels into runs that are contiguous in the texture, and calls `use` with each run's first
  // pixel, its count and its texel.
  void for_each_run(int x, int y, int count, const std::function<void(int, int, int, int)>& use) const;

  static std::size_t plane_for(const Shape& shape);
  const GlObject& plane() const { return planes_.at(plane_for(shape_)); }

  // One texture for each format, so that a slider which changes the codes' type causes no new allocation or
  // sharing with CUDA.
  std::array<GlObject, 4> planes_;
  std::array<Shape, 4> plane_shapes_{};
  GlObject framebuffer_;
  GlObject buffer_;
  GlObject buffer_texture_;
  Shape shape_;
  int texture_width_ = 0;
  std::size_t buffer_bytes_ = 0;
};

struct Surfaces {
  Surface input;
  Surface output;
};

}  // namespace ks::ui

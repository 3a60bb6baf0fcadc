#pragma once

#include "core/image/buffer.h"
#include "ui/gl/object.h"

namespace ks::ui {

// A picture off the screen, with smoothed edges. While it exists, OpenGL draws on it.
class RenderTarget {
 public:
  // Throws Error if the driver has no room for it.
  RenderTarget(Size size, bool smooths);
  RenderTarget(const RenderTarget&) = delete;
  RenderTarget& operator=(const RenderTarget&) = delete;
  ~RenderTarget();

  // A rectangle, counted from the top left, as RGB.
  Buffer read(int left, int top, Size size) const;

 private:
  Size size_;
  GlObject drawn_pixels_;
  GlObject drawn_;
  GlObject resolved_pixels_;
  GlObject resolved_;
};

// Reads a rectangle of the framebuffer that is bound for reading, counted from its bottom left, as RGB.
Buffer read_pixels(int left, int bottom, Size size);

}  // namespace ks::ui

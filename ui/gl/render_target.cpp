#include "ui/gl/render_target.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "ui/gl/calls.h"

namespace ks::ui {
namespace {

GlObject make_renderbuffer(Size size, int samples) {
  if (const int largest = gl_integer(GL_MAX_RENDERBUFFER_SIZE); std::max(size.width, size.height) > largest)
    throw Error(
        fmt::format("the graphics driver draws at most {} px a side; choose a smaller width", largest));
  GLuint name = 0;
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, size.width, size.height);
  return {name, [](GLuint old) { glDeleteRenderbuffers(1, &old); }};
}

GlObject framebuffer_on(const GlObject& pixels) {
  GlObject framebuffer = make_framebuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels.name());
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return framebuffer;
  static_cast<void>(glGetError());  // or the next surface would take the blame
  throw Error("the graphics driver has no room for so large a figure; choose a smaller width");
}

}  // namespace

RenderTarget::RenderTarget(Size size, bool smooths)
    : size_(size),
      drawn_pixels_(make_renderbuffer(size, smooths ? std::min(gl_integer(GL_MAX_SAMPLES), 4) : 0)),
      drawn_(framebuffer_on(drawn_pixels_)),
      resolved_pixels_(make_renderbuffer(size, 0)),
      resolved_(framebuffer_on(resolved_pixels_)) {
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
  glViewport(0, 0, size.width, size.height);
}

RenderTarget::~RenderTarget() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
}

Buffer RenderTarget::read(int left, int top, Size size) const {
  const int bottom = size_.height - top - size.height;
  const int right = left + size.width;
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name());
  glBlitFramebuffer(left, bottom, right, bottom + size.height, left, bottom, right, bottom + size.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.name());
  Buffer picture = read_pixels(left, bottom, size);
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
  return picture;
}

Buffer read_pixels(int left, int bottom, Size size) {
  const Shape shape{size.width, size.height, 3};
  const Buffer bottom_up(shape);
  glPixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(bottom_up.pitch() / shape.pixel_bytes()));
  glReadPixels(left, bottom, shape.width, shape.height, GL_RGB, GL_UNSIGNED_BYTE, bottom_up.row(0));
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  return copy_of(shape, bottom_up.row(shape.height - 1), -static_cast<std::ptrdiff_t>(bottom_up.pitch()));
}

}  // namespace ks::ui

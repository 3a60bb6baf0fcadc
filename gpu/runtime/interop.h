#pragma once

#include <memory>

#include "core/image/buffer.h"

namespace ks::gpu {

// An OpenGL object that CUDA writes to directly. Use it on the thread of the GL context, and destroy it
// before the object is deleted or given new storage.
class SharedWithGl {
 public:
  virtual ~SharedWithGl() = default;

  // Takes the object from OpenGL now, which spares the next `write` a wait for it. OpenGL must leave the
  // object alone until then.
  virtual void take() = 0;
  // Copies a device buffer into the object, and returns the milliseconds that the GPU took.
  virtual double write(const Buffer& buffer) = 0;
};

// Shares a 2D texture, which has four channels for a buffer that has three. This and `share_buffer` throw
// Error if CUDA cannot reach the context; CUDA stays fit for other work.
std::unique_ptr<SharedWithGl> share_texture(unsigned name);
// Shares a buffer object, whose rows are written with no padding between them.
std::unique_ptr<SharedWithGl> share_buffer(unsigned name);

}  // namespace ks::gpu

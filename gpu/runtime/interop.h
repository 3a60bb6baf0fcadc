#pragma once

#include <memory>

#include "core/image/buffer.h"

namespace ks::gpu {

// An OpenGL object that CUDA writes to directly. Use it on the thread of the GL context, and destroy it
// before the object is deleted or given new storage.
class SharedWithGl {
 public:
  virtual ~SharedWithGl() = default;

  // Copies a device buffer into the object, and returns the milliseconds that the GPU took.
  virtual double write(const Buffer& buffer) = 0;
};

// Both throw Error if CUDA cannot reach the context, which leaves CUDA fit for other work.
// The texture is 2D, and has four channels for a buffer that has three.
std::unique_ptr<SharedWithGl> share_texture(unsigned name);
// Rows are written with no padding between them.
std::unique_ptr<SharedWithGl> share_buffer(unsigned name);

}  // namespace ks::gpu

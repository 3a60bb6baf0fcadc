#pragma once

#include <cuda_runtime_api.h>

#include "core/image/buffer.h"

// The small kernels that prepare a picture for an operation or for the screen.
namespace ks::gpu {

void queue_grey(Pixels rgb, MutablePixels grey);
void queue_resize(Pixels grey, MutablePixels resized);
void queue_add_alpha(Pixels rgb, cudaSurfaceObject_t rgba);
void queue_copy_kernel(const Buffer& from, const Buffer& to);

// Whether the build holds code that this GPU can run.
bool has_kernels_for_device();

}  // namespace ks::gpu

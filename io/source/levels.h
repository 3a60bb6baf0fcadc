#pragma once

#include <stop_token>

#include "core/image/frame_source.h"

namespace ks::io {

// 8-bit pixels from u8 or f32 values. Halves round up, and what is not a number is black.
Buffer windowed(const Buffer& values, const SourceInfo& info, BufferPool& pool);

// The least and the greatest finite value in the first `frames` frames of a deep source.
Levels range_of(FrameSource& source, int frames, const std::stop_token& stop);
// Records the range of that many frames, and makes it the window unless one is given.
void set_range(SourceInfo& info, Levels range, int frames);

}  // namespace ks::io

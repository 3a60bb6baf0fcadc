#pragma once

#include <stop_token>

#include "core/image/frame_source.h"

namespace ks::io {

// 8-bit pixels from u8 or f32 values. Halves round up, and what is not a number counts as the low end.
Buffer windowed(const Buffer& values, Levels window, bool inverted, BufferPool& pool);

// The least and the greatest finite value in all frames of a deep source.
Levels range_of(FrameSource& source, const std::stop_token& stop);
// The window to start with: the whole range, or for a flat picture a window that keeps its brightness.
Levels default_window(Levels range);

}  // namespace ks::io

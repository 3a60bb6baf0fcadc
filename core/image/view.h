#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/host_device.h"

namespace ks {

// Typed access to the values of a Buffer, which it does not own.
template <class T>
struct View {
  T* data = nullptr;
  int width = 0;
  int height = 0;
  int channels = 1;
  std::ptrdiff_t pitch = 0;  // values from one row to the next

  KS_HOST_DEVICE T* row(int y) const { return data + y * pitch; }
  KS_HOST_DEVICE T& operator()(int x, int y, int channel = 0) const { return row(y)[x * channels + channel]; }
  KS_HOST_DEVICE bool contains(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height; }
  KS_HOST_DEVICE int row_values() const { return width * channels; }
  KS_HOST_DEVICE View<const T> read_only() const { return {data, width, height, channels, pitch}; }
};

using Pixels = View<const std::uint8_t>;
using MutablePixels = View<std::uint8_t>;

}  // namespace ks

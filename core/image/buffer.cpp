#include "core/image/buffer.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "platform/process.h"

namespace ks {
namespace {

constexpr std::align_val_t host_alignment{256};

}  // namespace

std::size_t Buffer::pitch_for(const Shape& shape) {
  const std::size_t unit = shape.type == ValueType::u8 ? shape.pixel_bytes() : bytes_of(shape.type);
  return round_up(shape.row_bytes(), 64 * unit);
}

Buffer::Buffer(const Shape& shape)
    : Buffer(shape, Memory::host, {allocate_host(storage_for(shape)), free_host}) {}

Buffer::Buffer(const Shape& shape, Memory memory, std::shared_ptr<std::byte> storage)
    : shape_(shape), memory_(memory), pitch_(pitch_for(shape)), storage_(std::move(storage)) {}

Buffer tiled(const Buffer& picture, Size size, int shift) {
  check_size(size);
  const Pixels tile = picture.pixels();
  Buffer result({size.width, size.height, tile.channels});
  const MutablePixels pixels = result.mutable_pixels();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width;) {
      const int from = (x + shift) % tile.width;
      const int count = std::min(tile.width - from, size.width - x);
      std::copy_n(&tile(from, (y + shift) % tile.height), count * tile.channels, &pixels(x, y));
      x += count;
    }
  }
  return result;
}

Buffer copy_of(const Shape& shape, const void* values, std::ptrdiff_t pitch) {
  Buffer copy(shape);
  for (int y = 0; y < shape.height; ++y) {
    std::memcpy(copy.row(y), static_cast<const std::byte*>(values) + y * pitch, shape.row_bytes());
  }
  return copy;
}

std::byte* allocate_host(std::size_t bytes) {
  void* block = ::operator new(bytes, host_alignment);
  platform::prefer_huge_pages(block, bytes);
  return static_cast<std::byte*>(block);
}

void free_host(std::byte* block) noexcept {
  ::operator delete(block, host_alignment);
}

}  // namespace ks

#pragma once

#include <cstddef>
#include <memory>

#include "core/image/shape.h"
#include "core/image/view.h"

namespace ks {

enum class Memory : std::uint8_t { host, device };

// A reference-counted grid of values. Copies share the values.
//
// The layout lets wide loads and stores ignore the ends of rows. Rows start on 64-byte boundaries and
// have room for a multiple of 64 values (of 64 pixels, if 8-bit), and that padding may be overwritten.
// `guard_bytes` before the first row and after the last may be read. Neither holds defined values.
class Buffer {
 public:
  static constexpr std::size_t guard_bytes = 256;
  static std::size_t pitch_for(const Shape& shape);
  static std::size_t storage_for(const Shape& shape) {
    return pitch_for(shape) * shape.height + 2 * guard_bytes;
  }

  Buffer() = default;
  // Allocates on the host, outside any pool. The values are undefined.
  explicit Buffer(const Shape& shape);
  Buffer(const Shape& shape, Memory memory, std::shared_ptr<std::byte> storage);

  explicit operator bool() const { return storage_ != nullptr; }
  bool is(const Buffer& other) const { return storage_ == other.storage_; }
  const Shape& shape() const { return shape_; }
  Memory memory() const { return memory_; }
  std::size_t pitch() const { return pitch_; }  // bytes
  std::byte* row(int y) const { return storage_.get() + guard_bytes + y * pitch_; }

  template <class T>
  View<T> view() const {
    return {reinterpret_cast<T*>(row(0)), shape_.width, shape_.height, shape_.channels,
            static_cast<std::ptrdiff_t>(pitch_ / sizeof(T))};
  }
  Pixels pixels() const { return view<const std::uint8_t>(); }
  MutablePixels mutable_pixels() const { return view<std::uint8_t>(); }

 private:
  Shape shape_;
  Memory memory_ = Memory::host;
  std::size_t pitch_ = 0;
  std::shared_ptr<std::byte> storage_;
};

// Calls `use` with a View of the buffer's own type, which must be u8, u16 or u32.
template <class Use>
void with_label_view(const Buffer& buffer, const Use& use) {
  if (buffer.shape().type == ValueType::u8) {
    use(buffer.view<std::uint8_t>());
  } else if (buffer.shape().type == ValueType::u16) {
    use(buffer.view<std::uint16_t>());
  } else {
    use(buffer.view<std::uint32_t>());
  }
}

// Calls `use` with a View of the buffer's own type, which may also be f32.
template <class Use>
void with_view(const Buffer& buffer, const Use& use) {
  if (buffer.shape().type == ValueType::f32) {
    use(buffer.view<float>());
  } else {
    with_label_view(buffer, use);
  }
}

// A picture repeated to fill `size`, moved left and up by `shift` pixels.
Buffer tiled(const Buffer& picture, Size size, int shift = 0);
// A host buffer from rows that lie `pitch` bytes apart.
Buffer copy_of(const Shape& shape, const void* values, std::ptrdiff_t pitch);

std::byte* allocate_host(std::size_t bytes);
void free_host(std::byte* block) noexcept;

}  // namespace ks

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ks::workbench {

enum class Space : std::uint8_t { generic, global, shared, constant, local, parameter };
enum class Access : std::uint8_t { load, store, atomic };
enum class ElementKind : std::uint8_t { other, whole, signed_whole, real };

std::string_view name_of(Space space);
std::string_view name_of(Access access);

// An array of a kernel, as its source declares it.
struct ArrayInfo {
  std::string name{};
  Space space = Space::global;
  std::uint32_t bytes = 0;
  std::uint32_t element_bytes = 1;
  ElementKind kind = ElementKind::other;
  std::vector<std::uint32_t> sides{};  // outermost first; empty for a single value
  std::uint32_t base = 0;              // in the block's shared memory or the thread's local memory
  std::uint32_t row_pixels = 0;        // of `in` and `out`, and else 0
  std::uint32_t pixel_bytes = 0;

  // The element at that byte, such as "tile[3][17]". The byte may lie outside the array.
  std::string element_at(std::int64_t offset) const;
  // Such as "tile[18][18]".
  std::string declaration() const;
  // An element's bits as text.
  std::string value_text(std::uint64_t bits) const;
};

}  // namespace ks::workbench

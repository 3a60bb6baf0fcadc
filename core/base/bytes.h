#pragma once

#include <cstdint>
#include <string_view>

namespace ks {

// Reads up to eight bytes as one unsigned number.
inline std::uint64_t unsigned_in(std::string_view bytes, bool big_endian) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number = number << 8 | static_cast<std::uint8_t>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  return number;
}

// The unsigned number in up to four bytes at that offset, or 0 if they are not all there.
inline std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t count,
                               bool big_endian) {
  if (offset + count > bytes.size()) return 0;
  return static_cast<std::uint32_t>(unsigned_in(bytes.substr(offset, count), big_endian));
}

// A part of a file.
struct ByteRange {
  std::int64_t offset = 0;
  std::int64_t bytes = 0;
};

}  // namespace ks

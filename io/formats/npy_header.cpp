#include "io/formats/npy_header.h"

#include <fmt/format.h>

#include <bit>

namespace ks::io {

std::string npy_header(ValueType type, const std::vector<int>& axes) {
  static_assert(std::endian::native == std::endian::little);
  std::string text = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}), }}",
                                 type == ValueType::u8 ? '|' : '<', type == ValueType::f32 ? 'f' : 'u',
                                 bytes_of(type), fmt::join(axes, ", "));
  constexpr std::size_t preamble_bytes = 10;
  text.resize(round_up<std::size_t>(preamble_bytes + text.size() + 1, 128) - preamble_bytes, ' ');
  text.back() = '\n';
  return "\x93NUMPY" +
         std::string{1, 0, static_cast<char>(text.size() % 256), static_cast<char>(text.size() / 256)} + text;
}

}  // namespace ks::io

#include "io/formats/float_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace ks::io {
namespace {

constexpr auto three_digits = [] {
  std::array<std::array<char, 3>, 1000> all{};
  for (int i = 0; i < 1000; ++i)
    all[i] = {static_cast<char>('0' + i / 100), static_cast<char>('0' + i / 10 % 10),
              static_cast<char>('0' + i % 10)};
  return all;
}();

// Nearly all values of a normalised descriptor lie from 0.0001 to below 1. Nine significant digits always
// identify a float, and are several times quicker to find than the fewest that do.
char* write_fraction(char* to, double value) {
  static constexpr std::array scales{1e9, 1e10, 1e11, 1e12};
  const int zeros =
      static_cast<int>(value < 0.1) + static_cast<int>(value < 0.01) + static_cast<int>(value < 0.001);
  const auto digits = (static_cast<std::uint32_t>(2 * value * scales[zeros]) + 1) / 2;
  std::copy_n("0.000", 5, to);
  to += 2 + zeros;
  for (const std::uint32_t group : {digits / 1'000'000, digits / 1000 % 1000, digits % 1000})
    to = std::copy_n(three_digits[group].data(), 3, to);
  return to;
}

}  // namespace

void append_floats(std::string& text, std::span<const float> values) {
  constexpr std::size_t most_characters = 20;
  const std::size_t used = text.size();
  text.resize(used + most_characters * values.size());
  char* end = text.data() + used;
  for (const float value : values) {
    if (value == 0) {
      *end++ = '0';
    } else {
      end = value >= 0.0001 && value < 1 ? write_fraction(end, value) : fmt::format_to(end, "{}", value);
    }
    *end++ = ',';
  }
  text.resize(end - text.data());
}

}  // namespace ks::io

#include "workbench/model/array_info.h"

#include <fmt/core.h>

#include <array>
#include <bit>

namespace ks::workbench {

std::string_view name_of(Space space) {
  constexpr std::array names{"generic", "global", "shared", "constant", "local", "parameter"};
  return names[static_cast<int>(space)];
}

std::string_view name_of(Access access) {
  constexpr std::array names{"load", "store", "atomic"};
  return names[static_cast<int>(access)];
}

std::string ArrayInfo::element_at(std::int64_t offset) const {
  const auto floor_divide = [](std::int64_t value, std::int64_t by) {
    return (value - (value < 0 ? by - 1 : 0)) / by;
  };
  std::int64_t index = floor_divide(offset, element_bytes);
  if (sides.empty() && index == 0) return name;
  std::string inner;
  for (std::size_t axis = sides.size(); axis > 1; --axis) {
    const std::int64_t outer = floor_divide(index, sides[axis - 1]);
    inner.insert(0, fmt::format("[{}]", index - outer * sides[axis - 1]));
    index = outer;
  }
  return fmt::format("{}[{}]{}", name, index, inner);
}

std::string ArrayInfo::declaration() const {
  std::string text = name;
  for (const std::uint32_t side : sides) text += fmt::format("[{}]", side);
  return text;
}

std::string ArrayInfo::value_text(std::uint64_t bits) const {
  const unsigned spare = 64 - 8 * std::min(element_bytes, 8U);
  switch (kind) {
    case ElementKind::real:
      return fmt::format("{:.4g}", element_bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                                      : std::bit_cast<double>(bits));
    case ElementKind::signed_whole:
      return std::to_string(static_cast<std::int64_t>(bits << spare) >> spare);
    case ElementKind::whole:
      return std::to_string(bits << spare >> spare);
    case ElementKind::other:
      break;
  }
  return fmt::format("{:x}", bits << spare >> spare);
}

}  // namespace ks::workbench

#include "workbench/sim/printing.h"

#include <fmt/printf.h>

#include <algorithm>
#include <bit>

#include "core/base/bytes.h"
#include "core/image/shape.h"
#include "workbench/sim/simulation.h"

namespace ks::workbench {
namespace {

constexpr std::size_t max_text_bytes = 4096;

std::string_view text_at(std::uint64_t address, const BytesFrom& bytes_from) {
  const std::string_view bytes = bytes_from(address).substr(0, max_text_bytes);
  return bytes.substr(0, bytes.find('\0'));
}

// Whether a conversion's width and precision are of at most two digits.
bool is_modest(std::string_view conversion) {
  int digits = 0;
  return std::ranges::none_of(conversion, [&](char c) {
    return (digits = c >= '0' && c <= '9' && (c != '0' || digits > 0) ? digits + 1 : 0) > 2;
  });
}

}  // namespace

std::string printed_text(std::uint64_t format, std::uint64_t arguments, const BytesFrom& bytes_from) {
  const auto next_argument = [&](std::uint64_t bytes) {
    arguments = round_up(arguments, bytes) + bytes;
    return unsigned_in(bytes_from(arguments - bytes).substr(0, bytes), false);
  };
  std::string text;
  for (std::string_view rest = text_at(format, bytes_from);
       !rest.empty() && text.size() < max_printed_bytes;) {
    const std::size_t end =
        rest.front() == '%' ? std::min(rest.find_first_not_of("-+ #.*0123456789hlz", 1), rest.size() - 1) : 0;
    std::string conversion;
    for (const char letter : rest.substr(0, end + 1))
      conversion += letter == '*' && end > 0 ? std::to_string(static_cast<int>(next_argument(4)))
                                             : std::string(1, letter);
    rest.remove_prefix(end + 1);
    const auto is = [&](std::string_view letters) {
      return end > 0 && is_modest(conversion) && letters.find(conversion.back()) != std::string_view::npos;
    };
    const bool is_long = conversion.find_first_of("lz") != std::string::npos;
    try {
      if (is("diouxXc")) {
        text += is_long ? fmt::sprintf(conversion, static_cast<std::int64_t>(next_argument(8)))
                        : fmt::sprintf(conversion, static_cast<int>(next_argument(4)));
      } else if (is("fFeEgGaA")) {
        text += fmt::sprintf(conversion, std::bit_cast<double>(next_argument(8)));
      } else if (is("s")) {
        text += fmt::sprintf(conversion, text_at(next_argument(8), bytes_from));
      } else if (is("p")) {
        text += fmt::format("{:#x}", next_argument(8));
      } else {
        text += conversion == "%%" ? "%" : conversion;
      }
    } catch (const fmt::format_error&) {
      text += conversion;
    }
  }
  return text;
}

}  // namespace ks::workbench

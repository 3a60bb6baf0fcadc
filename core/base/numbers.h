#pragma once

#include <optional>
#include <string_view>

namespace ks {

// The parsers ignore the locale, and return nothing unless the whole text is a number.
std::optional<int> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);  // only finite numbers

}  // namespace ks

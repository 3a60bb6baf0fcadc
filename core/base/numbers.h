#pragma once

#include <optional>
#include <string_view>

namespace ks {

// Each takes the whole text or nothing, in any locale.
std::optional<int> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);  // only finite numbers

}  // namespace ks

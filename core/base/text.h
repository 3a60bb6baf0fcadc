#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace ks {

// Without the spaces at its ends, the no-break space among them.
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
// "size 5 sigma 2" from "--size 5 --sigma 2".
std::string without_dashes(std::string flags);
// With a line break in place of each space after which the line would no longer fit.
std::string broken_at_spaces(std::string words, const std::function<bool(std::string_view)>& fits);

}  // namespace ks

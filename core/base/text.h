#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

// Removes spaces, including no-break spaces, from both ends of the text.
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
// The pieces between separators. An empty text has none.
std::vector<std::string_view> split(std::string_view text, char separator);
// Turns "--size 5 --sigma 2" into "size 5 sigma 2".
std::string without_dashes(std::string flags);
// Wraps text: a space becomes a line break wherever the next word would make the line fail `fits`.
std::string broken_at_spaces(std::string words, const std::function<bool(std::string_view)>& fits);

}  // namespace ks

#include "core/base/text.h"

#include <algorithm>

namespace ks {

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\xC2\xA0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(pieces.back().size() + 1, text.size()));
  }
  return pieces;
}

std::string without_dashes(std::string flags) {
  for (std::size_t at = 0; (at = flags.find("--", at)) != std::string::npos;) flags.erase(at, 2);
  return flags;
}

std::string broken_at_spaces(std::string words, const std::function<bool(std::string_view)>& fits) {
  std::size_t line = 0;
  for (std::size_t gap = words.find_first_of(" \n"); gap != std::string::npos;) {
    const std::size_t next = words.find_first_of(" \n", gap + 1);
    if (words[gap] == '\n' || !fits(std::string_view(words).substr(line, next - line))) {
      words[gap] = '\n';
      line = gap + 1;
    }
    gap = next;
  }
  return words;
}

}  // namespace ks

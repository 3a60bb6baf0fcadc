#include "platform/shell.h"

#include <algorithm>
#include <cctype>

namespace ks::platform {

std::string quoted_for_shell(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("/._-+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string program_for_shell() {
  return "kernelscope";
}

std::string in_sequence(const std::vector<std::string>& commands) {
  std::string line;
  for (const std::string& command : commands) line += (line.empty() ? "" : " && ") + command;
  return line;
}

}  // namespace ks::platform

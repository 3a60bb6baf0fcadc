#include "platform/shell.h"

#include <algorithm>

#include "platform/folders.h"
#include "platform/windows/win32.h"

namespace ks::platform {

std::string quoted_for_shell(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return (c < 128 && std::isalnum(c) != 0) ||
           std::string_view("/\\:._-+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && !text.starts_with('-') && std::ranges::all_of(text, is_plain))
    return std::string(text);
  std::wstring quoted = L"'";
  // PowerShell takes the typographic single quotes for quotes too.
  for (const wchar_t c : wide(text)) quoted.append(c == L'\'' || (c >= 0x2018 && c <= 0x201B) ? 2 : 1, c);
  return narrow(quoted + L"'");
}

// The download is on nobody's PATH, and PowerShell waits only for a console program.
std::string program_for_shell() {
  return "& " + quoted_for_shell((program_folder() / "kernelscope.com").string());
}

// The PowerShell that comes with Windows has no &&.
std::string in_sequence(const std::vector<std::string>& commands) {
  std::string line;
  for (const std::string& command : commands) line += (line.empty() ? "" : "; if ($?) { ") + command;
  for (std::size_t i = 1; i < commands.size(); ++i) line += " }";
  return line;
}

}  // namespace ks::platform

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks::platform {

// The text as one word of this system's shell, which on Windows is PowerShell. It gets quotes only if it
// needs them.
std::string quoted_for_shell(std::string_view text);
// The words with which that shell starts this program.
std::string program_for_shell();
// One line that runs the commands in turn, until one fails.
std::string in_sequence(const std::vector<std::string>& commands);

}  // namespace ks::platform

#pragma once

#include <string>
#include <string_view>

namespace ks::platform {

// The text as one word of this system's shell. It gets quotes only if it needs them.
std::string quoted_for_shell(std::string_view text);

}  // namespace ks::platform

#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ks::platform {

enum class Encoding : std::uint8_t { utf8, utf16_little_endian, utf16_big_endian, windows_1252 };

// Nothing if the bytes are not in that encoding.
std::optional<std::string> to_utf8(std::string bytes, Encoding encoding);

}  // namespace ks::platform

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ks::io {

// UTF-8 with "\n" between lines, from UTF-8, UTF-16 or Windows-1252 with any line ends.
std::string decode_text(std::string_view bytes);
// Throws Error, without the file's name, if it cannot be read, is too large or is no text.
std::string read_text(const std::filesystem::path& path);

}  // namespace ks::io

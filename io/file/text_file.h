#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ks::io {

inline constexpr std::int64_t max_small_file_bytes = std::int64_t{16} << 20;

// The bytes of a file that is read whole. Throws Error, without its name, if it cannot be read or is too
// large.
std::string read_small_file(const std::filesystem::path& path);
// Converts UTF-8, UTF-16 or Windows-1252 with any line ends to UTF-8 with "\n" between lines.
std::string decode_text(std::string_view bytes);
// Reads and decodes a text file. Throws Error, without the file's name, if the file cannot be read, is too
// large or is not text.
std::string read_text(const std::filesystem::path& path);

}  // namespace ks::io

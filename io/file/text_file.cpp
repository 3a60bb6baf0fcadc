#include "io/file/text_file.h"

#include <fmt/core.h>

#include <optional>

#include "io/file/input_file.h"
#include "platform/text.h"

namespace ks::io {
namespace {

using platform::Encoding;

Encoding likely_encoding(std::string_view bytes) {
  if (bytes.size() < 2) return Encoding::utf8;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != '\0' && bytes[1] == '\0'))
    return Encoding::utf16_little_endian;
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == '\0' && bytes[1] != '\0'))
    return Encoding::utf16_big_endian;
  return Encoding::utf8;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  std::optional<std::string> decoded = platform::to_utf8(std::string(bytes), likely_encoding(bytes));
  if (!decoded) decoded = platform::to_utf8(std::string(bytes), Encoding::windows_1252);
  if (!decoded || decoded->find('\0') != std::string::npos)
    throw Error("this is not a text file; save it as plain text in UTF-8");

  std::string_view rest = *decoded;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  if (rest.ends_with('\x1A')) rest.remove_suffix(1);  // DOS's end of file
  std::string text;
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (rest.substr(i, 2) != "\r\n") text += rest[i] == '\r' ? '\n' : rest[i];
  }
  return text;
}

std::string read_small_file(const std::filesystem::path& path) {
  const InputFile file(path);
  if (file.size() > max_small_file_bytes) {
    throw Error(
        fmt::format("it is larger than the limit of {} MB for a text file", max_small_file_bytes >> 20));
  }
  return file.head(file.size());
}

std::string read_text(const std::filesystem::path& path) {
  return decode_text(read_small_file(path));
}

}  // namespace ks::io

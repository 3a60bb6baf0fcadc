#include "io/file/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <optional>

#include "io/file/input_file.h"

namespace ks::io {
namespace {

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  if (iconv(opened, &from, &unread, &to, &room) == static_cast<std::size_t>(-1)) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

const char* likely_encoding(std::string_view bytes) {
  if (bytes.size() < 2) return "UTF-8";
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != '\0' && bytes[1] == '\0')) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == '\0' && bytes[1] != '\0')) return "UTF-16BE";
  return "UTF-8";
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  std::optional<std::string> decoded = to_utf8(std::string(bytes), likely_encoding(bytes));
  if (!decoded) decoded = to_utf8(std::string(bytes), "WINDOWS-1252");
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

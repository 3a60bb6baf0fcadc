#include "platform/text.h"

#include <iconv.h>

#include <array>
#include <memory>

namespace ks::platform {

std::optional<std::string> to_utf8(std::string bytes, Encoding encoding) {
  constexpr std::array names{"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"};
  iconv_t opened = iconv_open("UTF-8", names.at(static_cast<std::size_t>(encoding)));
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

}  // namespace ks::platform

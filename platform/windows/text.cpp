#include "platform/text.h"

#include "platform/windows/win32.h"

namespace ks::platform {

std::optional<std::string> to_utf8(std::string bytes, Encoding encoding) {
  if (bytes.empty()) return bytes;
  std::wstring text;
  if (encoding == Encoding::utf8 || encoding == Encoding::windows_1252) {
    text = wide(bytes, encoding == Encoding::utf8 ? CP_UTF8 : 1252, MB_ERR_INVALID_CHARS);
  } else if (bytes.size() % 2 == 0) {
    if (encoding == Encoding::utf16_big_endian)
      _swab(bytes.data(), bytes.data(), static_cast<int>(bytes.size()));
    text.assign(reinterpret_cast<const wchar_t*>(bytes.data()), bytes.size() / 2);
  }
  std::string converted = narrow(text, WC_ERR_INVALID_CHARS);
  return converted.empty() ? std::nullopt : std::optional(std::move(converted));
}

}  // namespace ks::platform

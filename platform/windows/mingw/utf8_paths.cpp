// GCC 12.2 converts a narrow string to a path by mbrtowc, which takes it for Latin-1, and converts back as
// UTF-8 (its bug 95048). The linker sends those calls here instead.

#include <algorithm>
#include <bit>
#include <cwchar>

#include "platform/windows/win32.h"

// A character that takes two UTF-16 units gives the first for three of its bytes, and the second, which waits
// in `state`, for its last.
//
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t count,
                                      std::mbstate_t* state) {
  if (*state != 0) {
    *unit = static_cast<wchar_t>(std::exchange(*state, 0));
    return 1;
  }
  const std::size_t length = std::max(std::countl_one(static_cast<unsigned char>(bytes[0])), 1);
  const std::wstring units =
      ks::platform::wide({bytes, std::min(length, count)}, CP_UTF8, MB_ERR_INVALID_CHARS);
  // A workspace from Linux may name a file by any bytes. That file is then missing, and the rest opens.
  *unit = units.empty() ? L'\uFFFD' : units[0];
  if (units.empty()) return 1;
  if (units.size() == 2) *state = units[1];
  return length + 1 - units.size();
}

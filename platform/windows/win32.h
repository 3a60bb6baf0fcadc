#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "platform/files.h"

// What the files of this folder share.
namespace ks::platform {

[[noreturn]] inline void throw_last_error() {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

struct CloseWin32Handle {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseWin32Handle>;

// Throws if the call that gave the handle has failed.
inline Handle owned(HANDLE handle) {
  if (handle == nullptr || handle == INVALID_HANDLE_VALUE) throw_last_error();
  return Handle(handle);
}

// Between UTF-8 and UTF-16. With a flag that forbids it, a fault in the text gives an empty result.
std::wstring wide(std::string_view text, UINT code_page = CP_UTF8, DWORD flags = 0);
std::string narrow(std::wstring_view text, DWORD flags = 0);

// The result of a function that fills a buffer and returns the length, or 0 if it fails.
template <class Fill>
std::wstring text_from(const Fill& fill) {
  constexpr DWORD longest = 32768;  // of a path, and of an environment variable
  const auto text = std::make_unique_for_overwrite<wchar_t[]>(longest);
  const DWORD length = fill(text.get(), longest);
  return {text.get(), length < longest ? length : 0};
}

// Others may read, write, rename and delete the file meanwhile, as on Linux. Null if it fails.
Handle try_to_open(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags = 0);
// Throws the last error if the handle is null.
Stream stream_of(Handle handle, const char* mode);
HANDLE handle_of(std::FILE* stream);

// A job object ends its processes when it is closed, and so when this process ends in any way.
void limit_job(HANDLE job, std::size_t memory = 0);

}  // namespace ks::platform

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>

#include <tuple>

namespace ks::platform {

std::wstring wide(std::string_view text, UINT code_page, DWORD flags) {
  std::wstring result(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given
  result.resize(MultiByteToWideChar(code_page, flags, text.data(), size, result.data(), size));
  return result;
}

std::string narrow(std::wstring_view text, DWORD flags) {
  std::string result(3 * text.size(), '\0');
  const int size = static_cast<int>(text.size());
  const wchar_t* units = text.data();
  result.resize(WideCharToMultiByte(CP_UTF8, flags, units, size, result.data(), 3 * size, nullptr, nullptr));
  return result;
}

Handle try_to_open(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags) {
  const HANDLE file =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  disposition, flags, nullptr);
  return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

Stream stream_of(Handle handle, const char* mode) {
  if (!handle) throw_last_error();
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle.get()), _O_BINARY | _O_NOINHERIT);
  if (descriptor >= 0) std::ignore = handle.release();
  Stream stream(descriptor >= 0 ? _fdopen(descriptor, mode) : nullptr);
  if (stream) return stream;
  if (descriptor >= 0) _close(descriptor);
  throw std::system_error(std::make_error_code(std::errc::too_many_files_open));
}

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));  // NOLINT(performance-no-int-to-ptr)
}

void limit_job(HANDLE job, std::size_t memory) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | (memory > 0 ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
  limits.ProcessMemoryLimit = memory;
  if (SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) == FALSE)
    throw_last_error();
}

}  // namespace ks::platform

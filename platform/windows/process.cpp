#include "platform/process.h"

#include <fcntl.h>
#include <io.h>

#include "platform/windows/win32.h"

#include <shellapi.h>

namespace ks::platform {
namespace {

bool errors_lead_nowhere = false;

double milliseconds_of(FILETIME time) {
  return static_cast<double>(std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) / 1e4;
}

struct ProcessTimes {
  ProcessTimes() { GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &user); }

  FILETIME start{};
  FILETIME end{};
  FILETIME kernel{};
  FILETIME user{};
};

}  // namespace

// main's own arguments are in the system's code page, which may not hold them.
std::vector<std::string> command_line(int /*argc*/, const char* const* /*argv*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count),
                                                              LocalFree);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(words.get()[i]));
  return arguments;
}

// A windowed program has only the streams that its caller has redirected.
void open_standard_streams() {
  const bool has_console =
      AttachConsole(ATTACH_PARENT_PROCESS) != FALSE || GetLastError() == ERROR_ACCESS_DENIED;
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0 ||
        GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN) {
      const char* console = stream == stdin ? "CONIN$" : "CONOUT$";
      // A console's mode can be read only through a handle that may read.
      static_cast<void>(std::freopen(has_console ? console : "NUL", stream == stdin ? "r" : "w+", stream));
      errors_lead_nowhere = stream == stderr && !has_console;
    }
    if (stream != stdin) _setmode(_fileno(stream), _O_BINARY);  // the same bytes as on Linux
  }
  static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));
  if (DWORD mode = 0; GetConsoleMode(handle_of(stderr), &mode) != FALSE)
    SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);  // for the line of progress
}

void show_if_no_console(const std::string& message) {
  if (errors_lead_nowhere) MessageBoxW(nullptr, wide(message).c_str(), L"KernelScope", MB_ICONERROR);
}

std::optional<std::string> environment(const char* variable) {
  const wchar_t* value = _wgetenv(wide(variable).c_str());
  return value != nullptr ? std::optional(narrow(value)) : std::nullopt;
}

bool stderr_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stderr), &mode) != FALSE;
}

int process_id() {
  return static_cast<int>(GetCurrentProcessId());
}

double processor_milliseconds() {
  const ProcessTimes times;
  return milliseconds_of(times.kernel) + milliseconds_of(times.user);
}

std::optional<double> milliseconds_since_start() {
  FILETIME now{};
  GetSystemTimePreciseAsFileTime(&now);
  return milliseconds_of(now) - milliseconds_of(ProcessTimes().start);
}

// Windows gives them only to users with a special right.
void prefer_huge_pages(void* /*block*/, std::size_t /*bytes*/) {}

std::string cpu_model_name() {
  std::wstring name(256, L'\0');
  DWORD bytes = 256 * sizeof(wchar_t);
  if (RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                   L"ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &bytes) != ERROR_SUCCESS)
    return "CPU";
  return narrow(name.substr(0, name.find_last_not_of(std::wstring{L' ', L'\0'}) + 1));
}

}  // namespace ks::platform

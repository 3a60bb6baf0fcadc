#include "tests/support/system.h"

#include <cstdlib>

#ifdef _WIN32
#include "platform/windows/win32.h"
#else
#include <sys/wait.h>

#include <csignal>
#endif

namespace ks::test {

#ifdef _WIN32

bool under_wine() {
  return GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != nullptr;
}

void set_home(const std::filesystem::path& folder) {
  for (const wchar_t* variable : {L"USERPROFILE", L"APPDATA", L"LOCALAPPDATA"})
    _wputenv_s(variable, folder.c_str());
}

bool is_running(int process) {
  const platform::Handle handle(OpenProcess(SYNCHRONIZE, FALSE, process));
  return handle && WaitForSingleObject(handle.get(), 0) == WAIT_TIMEOUT;
}

void kill_process(int process) {
  const platform::Handle handle =
      platform::owned(OpenProcess(PROCESS_TERMINATE | SYNCHRONIZE, FALSE, process));
  TerminateProcess(handle.get(), 1);
  WaitForSingleObject(handle.get(), INFINITE);
}

#else

bool under_wine() {
  return false;
}

void set_home(const std::filesystem::path& folder) {
  for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"})
    setenv(variable, folder.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): see the header
}

bool is_running(int process) {
  return kill(process, 0) == 0;
}

void kill_process(int process) {
  kill(process, SIGKILL);
  siginfo_t ended{};
  waitid(P_PID, process, &ended, WEXITED | WNOWAIT);
}

#endif

}  // namespace ks::test

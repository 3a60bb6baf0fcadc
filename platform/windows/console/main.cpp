// kernelscope.com. A shell does not wait for a windowed program, and a console program has a console behind
// its window. So kernelscope.exe is windowed, and this runs it for a shell, which prefers the ending .com.

#include <iostream>

#include "platform/folders.h"
#include "platform/windows/win32.h"

namespace {

using namespace ks::platform;

DWORD run_program() {
  const Handle job = owned(CreateJobObjectW(nullptr, nullptr));
  limit_job(job.get());
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION started{};
  std::wstring line = GetCommandLineW();
  if (CreateProcessW(program_beside("kernelscope").c_str(), line.data(), nullptr, nullptr, TRUE,
                     CREATE_SUSPENDED, nullptr, nullptr, &startup, &started) == FALSE)
    throw_last_error();
  const Handle process(started.hProcess);
  AssignProcessToJobObject(job.get(), process.get());
  ResumeThread(Handle(started.hThread).get());
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(process.get(), &status);
  return status;
}

}  // namespace

int main() {
  try {
    return static_cast<int>(run_program());
  } catch (const std::system_error& error) {
    std::cerr << "kernelscope: kernelscope.exe cannot be run (" << error.code().message()
              << "); keep it beside kernelscope.com\n";
    return 1;
  }
}

// The helper's own side.

#include <csignal>

#include "platform/helper_process.h"
#include "platform/windows/channel.h"

namespace ks::platform {
namespace {

// With no dialog and no crash report, which could hold a patient's data.
[[noreturn]] void end_helper(DWORD status) {
  TerminateProcess(GetCurrentProcess(), status);
  std::_Exit(static_cast<int>(status));
}

std::string answer_to(const Header& header, const HelperJob& job) {
  const MappedView request = view_of(Handle(header.memory), FILE_MAP_READ, header.size);
  const Stream file = header.file != nullptr ? stream_of(Handle(header.file), "rb") : nullptr;
  return job({request.get(), header.size}, file.get());
}

}  // namespace

void serve_as_helper(const HelperJob& job) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { end_helper(job_failed); });
  static_cast<void>(std::signal(SIGABRT, [](int) { end_helper(job_failed); }));
  const HANDLE requests = GetStdHandle(STD_INPUT_HANDLE);
  const std::optional<Welcome> welcome = read_message<Welcome>(requests);
  if (!welcome) end_helper(job_failed);
  const auto send = [&](std::string_view bytes) {
    // The program takes the memory's handle out of this process.
    write_message(welcome->answers, Header{bytes.size(), shared_copy(bytes).release()});
    SetEvent(welcome->answered);
  };
  try {
    send(greeting);
    while (const std::optional<Header> header = read_message<Header>(requests)) send(answer_to(*header, job));
  } catch (...) {
    // A library that has failed may be in any state, so the next request gets a new process.
    end_helper(job_failed);
  }
  end_helper(0);
}

}  // namespace ks::platform

// The program's side of a helper.

#include "platform/helper_process.h"

#include <array>

#include "platform/windows/channel.h"

#include <psapi.h>

namespace ks::platform {
namespace {

struct Pipe {
  Pipe() {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, nullptr, 0) == FALSE) throw_last_error();
    out.reset(reading);
    in.reset(writing);
  }

  Handle in;
  Handle out;
};

// It inherits only its standard streams, and not those of a helper that another thread is starting.
PROCESS_INFORMATION start_suspended(const std::filesystem::path& program, const std::string& job,
                                    HANDLE input) {
  const Handle nowhere = try_to_open("NUL", GENERIC_WRITE, OPEN_EXISTING);
  if (!nowhere) throw_last_error();
  std::array inherited{input, nowhere.get()};
  for (const HANDLE handle : inherited)
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<char> room(bytes);
  STARTUPINFOEXW startup{};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
  if (InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes) == FALSE) throw_last_error();
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> attributes(
      startup.lpAttributeList, DeleteProcThreadAttributeList);
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  startup.StartupInfo.hStdInput = input;
  startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = nowhere.get();

  std::wstring line = L'"' + program.native() + L"\" " + wide(job);
  PROCESS_INFORMATION started{};
  if (UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                static_cast<void*>(inherited.data()), sizeof inherited, nullptr,
                                nullptr) == FALSE ||
      CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                     CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                     &startup.StartupInfo, &started) == FALSE)
    throw_last_error();
  return started;
}

class HelperInJob final : public HelperProcess {
 public:
  HelperInJob(const std::filesystem::path& program, const std::string& job) {
    limit_job(job_.get());
    const PROCESS_INFORMATION started = start_suspended(program, job, requests_.out.get());
    process_.reset(started.hProcess);
    const Handle thread(started.hThread);
    if (AssignProcessToJobObject(job_.get(), process_.get()) == FALSE) {
      const DWORD error = GetLastError();
      TerminateProcess(process_.get(), job_failed);
      throw std::system_error(static_cast<int>(error), std::system_category());
    }
    write_message(requests_.in.get(), Welcome{given(answers_.in.get()), given(answered_.get())});
    requests_.out.reset();
    answers_.in.reset();
    ResumeThread(thread.get());
  }
  ~HelperInJob() override { end(); }

  bool send(const HelperRequest& request) override {
    PROCESS_MEMORY_COUNTERS used{};
    GetProcessMemoryInfo(process_.get(), &used, sizeof used);
    limit_job(job_.get(), used.PagefileUsage + request.memory_limit);
    return write_message(requests_.in.get(),
                         Header{request.bytes.size(), given(shared_copy(request.bytes).get()),
                                request.file != nullptr ? given(handle_of(request.file)) : nullptr});
  }

  bool has_news(int patience_milliseconds) override {
    const std::array watched{answered_.get(), process_.get()};
    return WaitForMultipleObjects(watched.size(), watched.data(), FALSE, patience_milliseconds) !=
           WAIT_TIMEOUT;
  }

  std::optional<std::string> receive() override {
    const std::optional<Header> header = read_message<Header>(answers_.out.get());
    HANDLE taken = nullptr;
    if (!header || DuplicateHandle(process_.get(), header->memory, GetCurrentProcess(), &taken, 0, FALSE,
                                   DUPLICATE_SAME_ACCESS | DUPLICATE_CLOSE_SOURCE) == FALSE)
      return std::nullopt;
    has_answered_ = true;
    return std::string(view_of(Handle(taken), FILE_MAP_READ, header->size).get(), header->size);
  }

  HelperReply::Outcome cause_of_end() override {
    end();
    DWORD status = 0;
    GetExitCodeProcess(process_.get(), &status);
    if (status == STATUS_DLL_NOT_FOUND) throw std::system_error(ERROR_MOD_NOT_FOUND, std::system_category());
    // The Task Manager and Stop-Process give these, and so may a program that is no helper at all.
    const bool killed = has_answered_ && (status == 1 || status == static_cast<DWORD>(-1));
    return killed ? HelperReply::Outcome::killed : HelperReply::Outcome::failed;
  }

 private:
  // The helper's own handle for the same thing. Null if the helper is gone.
  HANDLE given(HANDLE handle) const {
    HANDLE its = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, process_.get(), &its, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return its;
  }

  // A process that is ending already keeps its own status.
  void end() const {
    TerminateProcess(process_.get(), job_failed);
    WaitForSingleObject(process_.get(), INFINITE);
  }

  Handle job_ = owned(CreateJobObjectW(nullptr, nullptr));
  Handle answered_ = owned(CreateEventW(nullptr, FALSE, FALSE, nullptr));
  Pipe requests_;
  Pipe answers_;
  Handle process_;
  bool has_answered_ = false;
};

}  // namespace

std::unique_ptr<HelperProcess> start_helper(const std::filesystem::path& program, const std::string& job) {
  return std::make_unique<HelperInJob>(program, job);
}

}  // namespace ks::platform

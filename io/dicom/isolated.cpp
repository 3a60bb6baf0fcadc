#include "io/dicom/isolated.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "io/file/input_file.h"

namespace ks::io {
namespace {

[[noreturn]] void run_child(std::span<char> result, char& succeeded,
                            const std::function<bool(std::span<char>)>& work) {
  prctl(PR_SET_DUMPABLE, 0);  // a core dump would hold the patient's data
  const int nowhere = open("/dev/null", O_WRONLY);
  if (nowhere >= 0) {
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
  }
  constexpr unsigned most_seconds = 120;
  alarm(most_seconds);
  try {
    succeeded = work(result) ? 1 : 0;
  } catch (...) {
    succeeded = 0;
  }
  _exit(0);
}

}  // namespace

std::optional<std::string> run_isolated(std::size_t result_bytes,
                                        const std::function<bool(std::span<char>)>& work) {
  const std::size_t bytes = result_bytes + 1;
  void* mapped = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const auto unmap = [bytes](char* start) { munmap(start, bytes); };
  const std::unique_ptr<char, decltype(unmap)> shared(static_cast<char*>(mapped), unmap);
  char& succeeded = shared.get()[result_bytes];

  const pid_t child = [] {
    const std::unique_lock lock = hold_back_children();
    return fork();
  }();
  if (child < 0)
    throw Error("no process can be started to read it (" + last_system_error() + "); close other programs");
  if (child == 0) run_child({shared.get(), result_bytes}, succeeded, work);
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  if (succeeded == 0) return std::nullopt;
  return std::string(shared.get(), result_bytes);
}

std::unique_lock<std::mutex> hold_back_children() {
  static std::mutex mutex;
  return std::unique_lock(mutex);
}

void limit_further_memory(std::size_t bytes) {
  std::size_t pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> pages)) return;
  const rlim_t most = pages * sysconf(_SC_PAGESIZE) + bytes;
  const rlimit limit{most, most};
  setrlimit(RLIMIT_AS, &limit);
}

}  // namespace ks::io

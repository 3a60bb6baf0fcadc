// The helper's own side.

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <fstream>
#include <thread>

#include "platform/helper.h"
#include "platform/posix/channel.h"

namespace ks::platform {
namespace {

// While it exists, this process may take only that much more memory.
class MemoryLimit {
 public:
  explicit MemoryLimit(std::size_t bytes) {
    getrlimit(RLIMIT_AS, &before_);
    std::size_t pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> pages)) return;
    const rlimit limit{std::min<rlim_t>(pages * sysconf(_SC_PAGESIZE) + bytes, before_.rlim_cur),
                       before_.rlim_max};
    setrlimit(RLIMIT_AS, &limit);
  }
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit() { setrlimit(RLIMIT_AS, &before_); }

 private:
  rlimit before_{};
};

// A job that hangs never reads from the socket again, so a thread of its own sees that close.
void end_with_the_program() {
  std::thread([] {
    pollfd watched{STDIN_FILENO, 0, 0};
    TEMP_FAILURE_RETRY(poll(&watched, 1, -1));
    _exit(0);
  }).detach();
}

std::string answer_to(Message message, const HelperJob& job) {
  const MappedBytes request(message.memory, message.size);
  const Stream file(message.file ? fdopen(message.file.release(), "rb") : nullptr);
  const MemoryLimit limit(message.memory_limit);
  return job(request.view(), file.get());
}

}  // namespace

void serve_as_helper(const HelperJob& job) {
  prctl(PR_SET_DUMPABLE, 0);  // a core dump could hold a patient's data
  try {
    end_with_the_program();
    while (std::optional<Message> message = receive_message(STDIN_FILENO))
      send_message(STDIN_FILENO, answer_to(std::move(*message), job), 0, -1);
  } catch (...) {
    // A library that has failed may be in any state, so the next request gets a new process.
    _exit(1);
  }
  _exit(0);
}

}  // namespace ks::platform

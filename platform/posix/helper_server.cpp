// The helper's own side.

#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <system_error>
#include <thread>

#include "platform/helper_process.h"
#include "platform/posix/channel.h"

namespace ks::platform {
namespace {

// A library may start a thread for each core. Their stacks take address space, but hardly any memory.
std::size_t room_for_stacks() {
  pthread_attr_t defaults;
  pthread_attr_init(&defaults);
  std::size_t stack = 0;
  pthread_attr_getstacksize(&defaults, &stack);
  pthread_attr_destroy(&defaults);
  return stack * sysconf(_SC_NPROCESSORS_CONF);
}

// While it exists, this process may take only that much more address space.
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
  const MemoryLimit limit(message.memory_limit + room_for_stacks());
  return job(request.view(), file.get());
}

void send_or_exit(std::string_view bytes) {
  try {
    send_message(STDIN_FILENO, bytes, 0, -1);
  } catch (const std::system_error& error) {
    _exit(channel_failed + error.code().value());
  }
}

}  // namespace

void without_opening_files(const std::function<void()>& work) {
  rlimit before{};
  const auto set = [](const rlimit& limit) {
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0) throw std::system_error(errno, std::generic_category());
  };
  getrlimit(RLIMIT_NOFILE, &before);
  // Descriptor 0 is taken, and with a limit of 0 the thread that watches it could not poll.
  set({1, before.rlim_max});
  work();
  set(before);
}

void serve_as_helper(const HelperJob& job) {
  prctl(PR_SET_DUMPABLE, 0);  // a core dump could hold a patient's data
  // Otherwise each thread reserves 64 MB for a heap of its own, which would count against the limit.
  mallopt(M_ARENA_MAX, 1);  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // a limit on file sizes holds for shared memory too
  try {
    end_with_the_program();
    send_or_exit(greeting);
    while (std::optional<Message> message = receive_message(STDIN_FILENO))
      send_or_exit(answer_to(std::move(*message), job));
  } catch (...) {
    // A library that has failed may be in any state, so the next request gets a new process.
    _exit(1);
  }
  _exit(0);
}

}  // namespace ks::platform

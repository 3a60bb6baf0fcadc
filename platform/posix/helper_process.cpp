// The program's side of a helper.

#include "platform/helper_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "platform/posix/channel.h"
#include "platform/posix/errors.h"

namespace ks::platform {

namespace {

class SpawnedHelper final : public HelperProcess {
 public:
  // Its standard input is the socket.
  SpawnedHelper(std::string program, std::string job) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_errno();
    socket_ = Descriptor(ends[0]);
    const Descriptor its_end(ends[1]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, its_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const std::array<char*, 3> arguments{program.data(), job.data(), nullptr};
    const int error = posix_spawn(&pid_, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
  }
  ~SpawnedHelper() override {
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
  }

  bool send(const HelperRequest& request) override {
    return send_message(socket_.get(), request.bytes, request.memory_limit,
                        request.file != nullptr ? fileno(request.file) : -1);
  }

  std::optional<std::string> receive() override {
    const std::optional<Message> answer = receive_message(socket_.get());
    if (!answer) return std::nullopt;
    return std::string(MappedBytes(answer->memory, answer->size).view());
  }

  bool has_news(int patience_milliseconds) override {
    pollfd watched{socket_.get(), POLLIN, 0};
    return poll(&watched, 1, patience_milliseconds) > 0;
  }

  HelperReply::Outcome cause_of_end() override {
    socket_ = Descriptor();  // which ends a helper that has only sent nonsense
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0));
    pid_ = 0;
    constexpr int loader_failed = 127;
    if (WIFEXITED(status) && WEXITSTATUS(status) == loader_failed)
      throw std::system_error(ELIBACC, std::generic_category());
    if (WIFEXITED(status) && WEXITSTATUS(status) > channel_failed)
      throw std::system_error(WEXITSTATUS(status) - channel_failed, std::generic_category());
    const bool killed = WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM);
    return killed ? HelperReply::Outcome::killed : HelperReply::Outcome::failed;
  }

 private:
  Descriptor socket_;
  pid_t pid_ = 0;
};

}  // namespace

std::unique_ptr<HelperProcess> start_helper(const std::filesystem::path& program, const std::string& job) {
  return std::make_unique<SpawnedHelper>(program.string(), job);
}

}  // namespace ks::platform

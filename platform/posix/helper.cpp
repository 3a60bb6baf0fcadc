// The program's side of a helper.

#include "platform/helper.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "platform/folders.h"
#include "platform/posix/channel.h"
#include "platform/posix/errors.h"

namespace ks::platform {

using Outcome = HelperReply::Outcome;

class Helper::Child {
 public:
  // Its standard input is the socket. What it prints goes nowhere, since a library's messages may quote a
  // patient's file.
  Child(std::string program, std::string job) {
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
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
  }

  // An idle helper sends nothing, so any news from it is that of its end.
  bool has_ended() const { return has_news(0); }

  HelperReply call(const HelperRequest& request, const std::stop_token& stop) {
    const auto deadline = std::chrono::steady_clock::now() + request.deadline;
    if (!greeted_) {
      HelperReply first = await_reply(deadline, stop);
      if (first.outcome != Outcome::answered && first.outcome != Outcome::failed) return first;
      if (first.bytes != greeting) throw std::system_error(EPROTO, std::generic_category());
      greeted_ = true;
    }
    if (!send_message(socket_.get(), request.bytes, request.memory_limit,
                      request.file != nullptr ? fileno(request.file) : -1))
      return {cause_of_end()};
    return await_reply(deadline, stop);
  }

 private:
  HelperReply await_reply(std::chrono::steady_clock::time_point deadline, const std::stop_token& stop) {
    constexpr int milliseconds_between_looks = 10;
    while (!has_news(milliseconds_between_looks)) {
      if (stop.stop_requested()) return {Outcome::cancelled};
      if (std::chrono::steady_clock::now() > deadline) return {Outcome::timed_out};
    }
    const std::optional<Message> answer = receive_message(socket_.get());
    if (!answer) return {cause_of_end()};
    return {Outcome::answered, std::string(MappedBytes(answer->memory, answer->size).view())};
  }

  bool has_news(int patience_milliseconds) const {
    pollfd watched{socket_.get(), POLLIN, 0};
    return poll(&watched, 1, patience_milliseconds) > 0;
  }

  Outcome cause_of_end() {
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
    return killed ? Outcome::killed : Outcome::failed;
  }

  Descriptor socket_;
  pid_t pid_ = 0;
  bool greeted_ = false;
};

std::filesystem::path helper_program() {
  return program_folder() / "kernelscope-helper";
}

Helper::Helper(std::filesystem::path program, std::string job)
    : program_(std::move(program)), job_(std::move(job)) {}

Helper::~Helper() = default;

std::unique_ptr<Helper::Child> Helper::take_idle() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(idle_, [](const std::unique_ptr<Child>& child) { return child->has_ended(); });
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Child> child = std::move(idle_.back());
  idle_.pop_back();
  return child;
}

HelperReply Helper::call(const HelperRequest& request, const std::stop_token& stop) {
  if (stop.stop_requested()) return {Outcome::cancelled};
  std::unique_ptr<Child> child = take_idle();
  if (!child) child = std::make_unique<Child>(program_.string(), job_);
  HelperReply reply = child->call(request, stop);
  if (reply.outcome == Outcome::answered) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(child));
  }
  return reply;
}

}  // namespace ks::platform

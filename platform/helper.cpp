#include "platform/helper.h"

#include "platform/folders.h"
#include "platform/helper_process.h"

namespace ks::platform {

using Outcome = HelperReply::Outcome;

class Helper::Child {
 public:
  Child(const std::filesystem::path& program, const std::string& job)
      : process_(start_helper(program, job)) {}

  // An idle helper says nothing, so any news is its end.
  bool has_ended() const { return process_->has_news(0); }

  HelperReply call(const HelperRequest& request, const std::stop_token& stop) {
    const auto deadline = std::chrono::steady_clock::now() + request.deadline;
    if (!greeted_) {
      HelperReply first = await_reply(deadline, stop);
      if (first.outcome != Outcome::answered && first.outcome != Outcome::failed) return first;
      if (first.bytes != greeting) throw std::system_error(std::make_error_code(std::errc::protocol_error));
      greeted_ = true;
    }
    if (!process_->send(request)) return {process_->cause_of_end()};
    return await_reply(deadline, stop);
  }

 private:
  HelperReply await_reply(std::chrono::steady_clock::time_point deadline, const std::stop_token& stop) {
    constexpr int milliseconds_between_looks = 10;
    while (!process_->has_news(milliseconds_between_looks)) {
      if (stop.stop_requested()) return {Outcome::cancelled};
      if (std::chrono::steady_clock::now() > deadline) return {Outcome::timed_out};
    }
    std::optional<std::string> answer = process_->receive();
    if (!answer) return {process_->cause_of_end()};
    return {Outcome::answered, std::move(*answer)};
  }

  std::unique_ptr<HelperProcess> process_;
  bool greeted_ = false;
};

std::filesystem::path helper_program() {
  return program_beside("kernelscope-helper");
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
  if (!child) child = std::make_unique<Child>(program_, job_);
  HelperReply reply = child->call(request, stop);
  if (reply.outcome == Outcome::answered) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(child));
  }
  return reply;
}

}  // namespace ks::platform

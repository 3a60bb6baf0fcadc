#include "app/session/jobs/latest_task_thread.h"

#include <utility>

namespace ks::app {

Lane::Lane() : thread_([this](const std::stop_token& closing) { serve(closing); }) {}

void Lane::post(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    current_.request_stop();
    current_ = {};
    std::swap(waiting_, task);
  }
  posted_.notify_one();
}

void Lane::serve(const std::stop_token& closing) {
  while (true) {
    std::unique_lock lock(mutex_);
    if (!posted_.wait(lock, closing, [&] { return waiting_ != nullptr; })) return;
    const Task task = std::exchange(waiting_, nullptr);
    const std::stop_token superseded = current_.get_token();
    lock.unlock();
    task(superseded);
  }
}

void Mailbox::post(std::function<void()> letter) {
  {
    const std::scoped_lock lock(mutex_);
    letters_.push_back(std::move(letter));
  }
  posted_.notify_one();
  wake_();
}

bool Mailbox::wait_for(std::chrono::microseconds patience) {
  std::unique_lock lock(mutex_);
  return posted_.wait_for(lock, patience, [&] { return !letters_.empty(); });
}

bool Mailbox::deliver() {
  std::vector<std::function<void()>> letters;
  {
    const std::scoped_lock lock(mutex_);
    letters.swap(letters_);
  }
  for (const auto& letter : letters) letter();
  return !letters.empty();
}

}  // namespace ks::app

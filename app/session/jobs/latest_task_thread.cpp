#include "app/session/jobs/latest_task_thread.h"

#include <utility>

namespace ks::app {

LatestTaskThread::LatestTaskThread() : thread_([this](const std::stop_token& closing) { serve(closing); }) {}

void LatestTaskThread::post(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    current_.request_stop();
    current_ = {};
    std::swap(waiting_, task);
  }
  posted_.notify_one();
}

void LatestTaskThread::serve(const std::stop_token& closing) {
  while (true) {
    std::unique_lock lock(mutex_);
    if (!posted_.wait(lock, closing, [&] { return waiting_ != nullptr; })) return;
    const Task task = std::exchange(waiting_, nullptr);
    const std::stop_token superseded = current_.get_token();
    lock.unlock();
    task(superseded);
  }
}

void UiQueue::post(std::function<void()> callback) {
  {
    const std::scoped_lock lock(mutex_);
    callbacks_.push_back(std::move(callback));
  }
  posted_.notify_one();
  wake_();
}

bool UiQueue::wait_for(std::chrono::microseconds patience) {
  std::unique_lock lock(mutex_);
  return posted_.wait_for(lock, patience, [&] { return !callbacks_.empty(); });
}

bool UiQueue::deliver() {
  std::vector<std::function<void()>> callbacks;
  {
    const std::scoped_lock lock(mutex_);
    callbacks.swap(callbacks_);
  }
  for (const auto& callback : callbacks) callback();
  return !callbacks.empty();
}

}  // namespace ks::app

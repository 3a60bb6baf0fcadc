#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace ks::app {

// A thread on which the newest request wins. Tasks must not throw.
class LatestTaskThread {
 public:
  using Task = std::function<void(const std::stop_token&)>;

  LatestTaskThread();
  LatestTaskThread(const LatestTaskThread&) = delete;
  LatestTaskThread& operator=(const LatestTaskThread&) = delete;
  ~LatestTaskThread() { cancel(); }

  // Queues a task. Any waiting task is dropped, and the running task is asked to stop.
  void post(Task task);
  void cancel() { post(nullptr); }

 private:
  void serve(const std::stop_token& closing);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  Task waiting_;
  std::stop_source current_;
  std::jthread thread_;
};

// Carries results from background threads to the window's thread, as callbacks to run there.
class UiQueue {
 public:
  explicit UiQueue(std::function<void()> wake) : wake_(std::move(wake)) {}

  void post(std::function<void()> callback);
  // Waits up to `patience` for a callback, and returns whether one is queued.
  bool wait_for(std::chrono::microseconds patience);
  // Runs the queued callbacks, and returns whether there were any.
  bool deliver();

 private:
  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<std::function<void()>> callbacks_;
};

}  // namespace ks::app

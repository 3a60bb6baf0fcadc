#pragma once

#include <string>

#include "app/session/jobs/latest_task_thread.h"
#include "core/base/error.h"

namespace ks::app {

// Work in the background whose results count only until it is cancelled or started anew.
// Its methods, and all of the callbacks but `work`, run on the window's thread.
class Job {
 public:
  // What `work` reports through.
  struct Progress {
    UiQueue& queue;
    std::stop_token stop;

    // Queues a callback for the window's thread, which skips it if the job is stopped by then. Returns
    // whether the work should go on.
    bool post(std::function<void()> callback) const {
      queue.post([token = stop, callback = std::move(callback)] {
        if (!token.stop_requested()) callback();
      });
      return !stop.stop_requested();
    }
  };

  explicit Job(UiQueue& queue) : queue_(queue) {}

  // Runs `work` in place of any earlier work. `on_end` gets the message that `work` threw, or an empty
  // string.
  void start(std::function<void(const Progress&)> work, std::function<void(const std::string&)> on_end) {
    thread_.post(
        [&queue = queue_, work = std::move(work), on_end = std::move(on_end)](const std::stop_token& stop) {
          const Progress progress{queue, stop};
          std::string failure;
          try {
            work(progress);
          } catch (const std::exception& error) {
            failure = message_of(error);
          }
          progress.post([on_end, failure] { on_end(failure); });
        });
  }

  void cancel() { thread_.cancel(); }

 private:
  UiQueue& queue_;
  LatestTaskThread thread_;
};

}  // namespace ks::app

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
    Mailbox& mailbox;
    std::stop_token stop;

    // Returns whether to go on.
    bool post(std::function<void()> letter) const {
      mailbox.post([token = stop, letter = std::move(letter)] {
        if (!token.stop_requested()) letter();
      });
      return !stop.stop_requested();
    }
  };

  explicit Job(Mailbox& mailbox) : mailbox_(mailbox) {}

  // `on_end` gets the message of what `work` threw, or an empty one.
  void start(std::function<void(const Progress&)> work, std::function<void(const std::string&)> on_end) {
    lane_.post([&mailbox = mailbox_, work = std::move(work),
                on_end = std::move(on_end)](const std::stop_token& stop) {
      const Progress progress{mailbox, stop};
      std::string failure;
      try {
        work(progress);
      } catch (const std::exception& error) {
        failure = message_of(error);
      }
      progress.post([on_end, failure] { on_end(failure); });
    });
  }

  void cancel() { lane_.cancel(); }

 private:
  Mailbox& mailbox_;
  Lane lane_;
};

}  // namespace ks::app

#pragma once

#include <chrono>
#include <mutex>
#include <stop_token>

#include "platform/files.h"

namespace ks::platform {

// Makes the file if need be, and locks it against other processes until the stream is closed or this process
// ends. Null if another holds the lock. Throws std::system_error.
Stream try_lock_file(const std::filesystem::path& path);

// The lock is not owned if `stop` asked to give up first.
inline std::unique_lock<std::timed_mutex> lock_unless_stopped(std::timed_mutex& mutex,
                                                              const std::stop_token& stop) {
  std::unique_lock lock(mutex, std::try_to_lock);
  // ThreadSanitizer does not see a wait by the steady clock.
  while (!lock && !stop.stop_requested())
    static_cast<void>(lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20)));
  return lock;
}

}  // namespace ks::platform

#pragma once

#include <new>
#include <stdexcept>
#include <stop_token>

namespace ks {

// A failure whose message is one line, written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A request that is wrong whatever the input: a bad flag, or a parameter out of range.
class UsageError : public Error {
 public:
  using Error::Error;
};

// The GPU has run out of memory. The CPU may still be able to do the same work.
class OutOfGpuMemory : public Error {
 public:
  using Error::Error;
};

// Work was asked to stop. That is no failure, and no user sees it.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the work was cancelled") {}
};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

inline const char* message_of(const std::exception& error) {
  const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return out_of_memory ? "there is not enough memory; close other programs or use a smaller picture"
                       : error.what();
}

}  // namespace ks

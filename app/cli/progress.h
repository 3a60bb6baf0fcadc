#pragma once

#include <string>

#include "core/base/timing.h"

namespace ks::app {

// Tells on standard error how far a long command is: in one line that changes on a terminal, and else in a
// line every few seconds.
class Progress {
 public:
  // `unit` is what is counted, in the plural.
  Progress(std::size_t total, std::string unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::size_t done);
  // Erases the progress line, to make room for another message.
  void clear() noexcept;

 private:
  std::size_t total_;
  std::string unit_;
  bool on_terminal_;
  bool line_is_open_ = false;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

}  // namespace ks::app

#include "app/cli/progress.h"

#include <fmt/core.h>

#include <cstdio>

#include "platform/process.h"

namespace ks::app {

Progress::Progress(std::size_t total, std::string unit)
    : total_(total), unit_(std::move(unit)), on_terminal_(platform::stderr_is_terminal()) {}

void Progress::show(std::size_t done) {
  if (done == 0 || since_shown_.milliseconds() < (on_terminal_ ? 200 : 5000)) return;
  since_shown_ = {};
  const double seconds_left =
      since_start_.milliseconds() / 1000 * static_cast<double>(total_ - done) / static_cast<double>(done);
  clear();
  fmt::print(stderr, "kernelscope: {} of {} {}, {:.0f} s left{}", done, total_, unit_, seconds_left,
             on_terminal_ ? "" : "\n");
  line_is_open_ = on_terminal_;
}

void Progress::clear() noexcept {
  if (line_is_open_) static_cast<void>(std::fputs("\r\x1B[K", stderr));
  line_is_open_ = false;
}

}  // namespace ks::app

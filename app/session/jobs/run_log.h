#pragma once

#include <vector>

#include "core/compare/timed_run.h"
#include "engine/run/runner.h"

namespace ks::app {

// The timed runs that the timing graph shows, oldest first.
class RunLog {
 public:
  const std::vector<TimedRun>& runs() const { return runs_; }

  void add(const engine::Recipe& recipe, Size size, int frame, Timing timing);
  // Adds the display time to a run among the `latest` ones. The tracking job logs a frame before it is
  // displayed.
  void set_display_time(std::string_view operation, int frame, double milliseconds, std::size_t latest);

 private:
  std::vector<TimedRun> runs_;
};

}  // namespace ks::app

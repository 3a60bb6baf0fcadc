#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "core/image/shape.h"

namespace ks {

// Milliseconds spent on one frame.
struct Timing {
  double decode = 0;
  double upload = 0;
  double compute = 0;
  double display = 0;
  bool disturbed = false;  // another background job was running meanwhile

  double total() const { return decode + upload + compute + display; }
};

// One run in the window, and what it ran.
struct TimedRun {
  Timing timing;
  std::string operation;
  std::string variant;
  std::string flags;
  Size size;
  int frame = 0;
  bool on_gpu = false;

  bool same_settings(const TimedRun& other) const {
    return operation == other.operation && variant == other.variant && flags == other.flags &&
           size == other.size;
  }
};

class Stopwatch {
 public:
  double milliseconds() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Spread {
  double median = 0;
  double p95 = 0;
};

// The median and the 95th percentile, interpolated between the nearest ranks. Zeros if there are no values.
Spread spread_of(std::vector<double> values);

}  // namespace ks

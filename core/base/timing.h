#pragma once

#include <chrono>
#include <vector>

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

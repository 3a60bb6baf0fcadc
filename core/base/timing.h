#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace ks {

// One stage of a chain.
struct TimedStep {
  std::string name;
  double milliseconds = 0;
};

// Milliseconds spent on one frame.
struct Timing {
  double decode = 0;
  double upload = 0;
  double compute = 0;
  double display = 0;
  bool disturbed = false;          // another background job was running meanwhile
  std::vector<TimedStep> steps{};  // what `compute` is made of; may be empty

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

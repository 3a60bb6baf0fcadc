#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace ks {

// A kernel on the GPU, or a stage on the CPU.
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
  double load = 0;                 // of kernels that had not run before
  double allocate = 0;             // of GPU memory
  double launch = 0;               // the rest of the wait for the GPU
  bool disturbed = false;          // another background job was running meanwhile
  std::vector<TimedStep> steps{};  // what `compute` is made of; may be empty

  double total() const { return decode + upload + load + allocate + launch + compute + display; }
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

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/timing.h"
#include "core/image/shape.h"

namespace ks {

// One variant on one picture. Times are in microseconds a run; for tracking, a frame.
struct BenchmarkRow {
  std::string operation;
  std::string variant;
  std::string flags{};
  Size size{};
  int channels = 1;
  Spread warm{};
  Spread cold{};
  double upload = 0;
  double download = 0;
  // The time to copy the same picture on the same processor, as a baseline; 0 where a copy is no useful
  // measure.
  double warm_copy = 0;
  double cold_copy = 0;
  std::int64_t bytes = 0;                   // of the input and the result
  std::optional<std::int64_t> differing{};  // values unlike the oracle variant's, if they were compared

  bool on_gpu = false;
  bool is_oracle = false;
  bool disturbed = false;  // other work ran meanwhile

  double with_transfers() const { return upload + warm.median + download; }
  double cold_gigabytes_per_second() const {
    return cold.median > 0 ? static_cast<double>(bytes) / cold.median / 1000 : 0;
  }
};

struct Hardware {
  std::string cpu;
  std::string instruction_set;
  int threads = 1;
  std::string gpu;  // empty if there is none

  std::string describe() const {
    return (gpu.empty() ? "" : gpu + " and ") + cpu + " (" + std::to_string(threads) +
           (threads == 1 ? " thread, " : " threads, ") + instruction_set + ")";
  }
};

// How quickly the window itself answers. Times are in milliseconds.
struct WindowSpeed {
  std::string display_path;
  std::string variant;
  Size picture;
  double first_frame = 0;  // from the start of the process
  Spread change_to_texture{};
  Spread draw{};             // one frame, up to its swap
  double idle_percent = 0;   // of one core
  double shown_compute = 0;  // µs: the median of what the timing graph shows
  double bench_compute = 0;  // µs: the same work, timed as a row is
};

struct BenchmarkReport {
  Hardware hardware;
  std::vector<BenchmarkRow> rows{};
  std::optional<WindowSpeed> window{};
};

}  // namespace ks

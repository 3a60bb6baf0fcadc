#pragma once

#include <functional>
#include <memory>
#include <set>
#include <stop_token>

#include "workbench/sim/costs.h"
#include "workbench/sim/evidence.h"

// Runs a kernel's passes a warp at a time, over all cores, with the same outcome on every run.
namespace ks::workbench {

inline constexpr std::uint64_t max_device_bytes = std::uint64_t{1} << 30;
inline constexpr std::uint64_t max_threads = 1'000'000'000;  // of all passes
inline constexpr std::size_t max_printed_bytes = 64 << 10;
// The instructions that the warps of one block may run together, before their loop counts as endless.
inline constexpr std::uint64_t block_budget = 12'000'000;

// An array in global or constant memory.
struct DeviceArray {
  ArrayInfo info;
  std::string initial{};   // the first bytes; the rest are 0
  bool is_written = true;  // whether its first contents may be read
};

struct KernelLaunch {
  Pass pass;
  std::shared_ptr<const Program> program;
  std::vector<std::string> arguments;  // the bytes of each
};

struct DeviceWork {
  std::map<std::uint32_t, DeviceArray> arrays;  // by number
  std::vector<KernelLaunch> launches;
};

struct SimulationOptions {
  bool checks = false;  // for races, barriers and unset values; bounds are always checked
  bool costs = false;
  std::optional<ThreadId> traced{};  // the run then ends with that thread's block
  int threads = 1;
  std::uint64_t max_instructions = 20'000'000'000;  // of warps, in all passes
  std::uint64_t budget = block_budget;
  std::stop_token stop{};
  // Called now and then with the bytes of `out` so far, and the share of the work that is done.
  std::function<void(std::span<const std::byte>, double)> on_progress{};
};

struct Simulation {
  std::string output{};  // the bytes of `out`
  std::vector<Pass> passes{};
  std::vector<Evidence> evidence{};
  Costs costs{};
  std::vector<std::uint16_t> output_marks{};  // for each pixel; see Report
  std::vector<std::uint16_t> input_marks{};
  std::vector<std::uint32_t> writers{};  // with checks
  std::uint64_t unwritten_pixels = 0;    // with checks
  std::string printed{};
  bool stopped = false;  // by an endless loop or an assertion, which the evidence holds
  Trace trace{};
};

// Throws Error for a run past the limits, and Cancelled.
Simulation simulate(const DeviceWork& work, const SimulationOptions& options);

}  // namespace ks::workbench

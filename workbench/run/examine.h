#pragma once

#include "workbench/run/plan.h"

// Runs of a user's kernel in the simulator. They throw as `compile` and `simulate` do.
namespace ks::workbench {

// A kernel with all that one run of it needs.
struct KernelRun {
  std::shared_ptr<const UserKernel> kernel;
  Buffer picture;  // on the host, grey or RGB
  std::vector<double> sliders{};
  int threads = 1;
  std::stop_token stop{};
  std::uint64_t max_instructions = SimulationOptions().max_instructions;

  Plan plan() const { return plan_run(*kernel, picture.shape().size(), sliders, stop); }
  SimulationOptions options() const {
    return {.threads = threads, .max_instructions = max_instructions, .stop = stop};
  }
};

struct Examination {
  Plan plan;
  Report report{};
  Buffer output{};  // in the kernel's own form; null if the run has stopped
};

enum class Scrutiny : std::uint8_t { errors, errors_and_costs };

Examination examine(const KernelRun& run, Scrutiny scrutiny = Scrutiny::errors_and_costs);

// A size that is no multiple of any block's or vector's.
inline constexpr Size awkward_size{131, 77};
// Adds the errors that show only at that size, since 512 by 512 pixels hide a missing guard.
void add_awkward_findings(Report& report, const KernelRun& run);

// What that thread's warp does. `passes` are those of the run's report.
Trace trace_warp(const KernelRun& run, const std::vector<Pass>& passes, ThreadId thread);

}  // namespace ks::workbench

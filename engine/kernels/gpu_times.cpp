#include "engine/kernels/gpu_times.h"

#include "engine/bench/measure.h"
#include "engine/bench/workload.h"
#include "engine/kernels/agreement.h"
#include "engine/run/variants.h"
#include "workbench/run/gpu_run.h"
#include "workbench/run/pictures.h"

namespace ks::engine {
namespace {

void add_twin_times(workbench::GpuTimes& times, const workbench::KernelRun& run, const workbench::Plan& plan,
                    const Parameters& twin) {
  const bool grey = plan.input.channels == 1;
  Runner runner(run.threads);
  runner.stop_on(run.stop);
  for (const VariantRef& variant : runnable_variants(twin)) {
    if (!variant->backend.on_gpu) continue;
    const Recipe recipe{twin, variant, grey};
    const Buffer input =
        prepared_frame(runner, recipe, grey ? run.picture : workbench::in_colour(run.picture));
    const std::vector<Buffer> outputs = runner.take_outputs(recipe, input.shape());
    constexpr int batch = 20;
    const Spread spread = measure(runner.processor(Memory::device), batch, {.milliseconds = 20},
                                  [&](int) { runner.run_kernel(recipe, input, outputs); });
    times.rows.push_back({twin.operation().name + " " + variant->name, spread.median / 1000});
  }
}

}  // namespace

TimedOnGpu time_on_gpu(const workbench::KernelRun& run, const Buffer& simulated) {
  const workbench::Plan plan = run.plan();
  const workbench::GpuResult result = workbench::run_on_gpu(run, workbench::GpuTiming::warm);
  workbench::GpuTimes times{result.gpu_name, {{run.kernel->file()->name, result.milliseconds}}};
  if (plan.comparison) add_twin_times(times, run, plan, twin_of(*plan.comparison));
  times.rows.push_back({"plain copy", result.copy_milliseconds});
  // The GPU's approximate functions, and its order of float atomics, may move a float a little.
  constexpr double rounding = 1e-3;
  if (simulated)
    times.with_simulator = agreement_of(result.output, {&simulated, 1}, "the simulator's picture", rounding);
  return {result.output, std::move(times)};
}

}  // namespace ks::engine

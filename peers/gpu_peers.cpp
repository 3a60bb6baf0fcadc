// Times NPP and CUB on the benchmark's photo at 4K, and prints what `kernelscope bench --json` would.
#include "peers/gpu_peers.h"

#include <fmt/core.h>

#include "engine/bench/ladder.h"
#include "engine/run/variants.h"
#include "io/results/benchmark_file.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"

namespace {

using namespace ks;

BenchmarkReport time_peers() {
  engine::Runner runner(0);
  const Buffer photo = io::open_source(io::asset(engine::benchmark_photo))
                           ->read(0, Colour::as_stored, runner.processor(Memory::host).pool());
  BenchmarkReport report;
  report.hardware = engine::this_hardware(runner.threads());
  const auto time = [&](const Variant& peer, const Parameters& parameters, bool grey) {
    const Operation& operation = parameters.operation();
    const engine::Workload workload = engine::tiled_workload(photo, {3840, 2160}, parameters, grey);
    const engine::Values ours =
        engine::compute_values(runner, workload, engine::choose_variant(parameters, "cuda-tuned"));
    report.rows.push_back(engine::measure_variant(runner, workload, peer, {}));
    report.rows.back().differing =
        engine::difference_between(engine::compute_values(runner, workload, peer), ours, operation)
            .differing();
  };

  static constexpr Variant cub{"equalize", "cuda-cub", peers::cub_equalize};
  time(cub, Parameters(find_operation("equalize")), true);
#ifdef KS_HAS_NPP
  static constexpr Variant npp{"blur", "cuda-npp", peers::npp_blur};
  Parameters blur(find_operation("blur"));
  time(npp, blur, true);
  time(npp, blur, false);
  blur.parse("size", "15");
  time(npp, blur, true);
#endif
  return report;
}

}  // namespace

int main() {
  try {
    fmt::print("{}", ks::io::benchmark_json(time_peers()));
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "gpu_peers: %s\n", error.what()));
    return 1;
  }
}

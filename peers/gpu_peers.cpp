// Times NPP and CUB on the benchmark's photo at 4K, and prints what `kernelscope bench --json` would.
#include "peers/gpu_peers.h"

#include <fmt/core.h>

#include "engine/bench/ladder.h"
#include "engine/run/variants.h"
#include "gpu/gpu.h"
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
  const auto time = [&](const VariantRef& peer, const Parameters& parameters, bool grey) {
    const Operation& operation = parameters.operation();
    const engine::Workload workload = engine::tiled_workload(photo, {3840, 2160}, parameters, grey);
    const engine::Values ours =
        engine::compute_values(runner, workload, engine::choose_variant(parameters, "cuda-tuned"));
    report.rows.push_back(engine::measure_variant(runner, workload, peer, {}));
    report.rows.back().differing =
        engine::difference_between(engine::compute_values(runner, workload, peer), ours, operation)
            .differing();
  };

  const auto on_gpu = [](const char* name, Kernel kernel) {
    return std::make_shared<const Variant>(Variant{name, gpu::variant_table().backend, kernel});
  };
  const Registry& operations = engine::built_in_registry();
  const VariantRef cub = on_gpu("cuda-cub", peers::cub_equalize);
  time(cub, Parameters(operations.find("equalize")), true);
#ifdef KS_HAS_NPP
  // The same 7x7 kernel as in compare.py.
  constexpr const char* cone_7x7 =
      "1,2,3,4,3,2,1;2,4,6,8,6,4,2;3,6,9,12,9,6,3;4,8,12,15,12,8,4;3,6,9,12,9,6,3;2,4,6,8,6,4,2;1,2,3,4,3,2,"
      "1";
  const VariantRef npp = on_gpu("cuda-npp", peers::npp_blur);
  Parameters blur(operations.find("blur"));
  time(npp, blur, true);
  time(npp, blur, false);
  blur.parse("size", "15");
  time(npp, blur, true);
  for (const char* weights : {"sharpen", cone_7x7}) {
    Parameters convolve(operations.find("convolve"));
    convolve.parse("weights", weights);
    time(on_gpu("cuda-npp", peers::npp_convolve), convolve, true);
    time(on_gpu("cuda-npp", peers::npp_convolve_inside), convolve, true);
  }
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

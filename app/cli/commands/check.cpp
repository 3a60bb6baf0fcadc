#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands/commands.h"
#include "app/cli/commands/tracking_input.h"
#include "app/cli/models.h"
#include "engine/bench/workload.h"
#include "engine/run/tracking.h"
#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/workspace/assets.h"

namespace ks::app {
namespace {

using ComputeValues = std::function<engine::Values(const VariantRef&)>;

// Prints a line for each variant, and returns how many failed.
int check_variants(const Parameters& parameters, const std::string& only, const ComputeValues& compute) {
  const Operation& operation = parameters.operation();
  const engine::Values reference = compute(operation.oracle_variant());
  int failures = 0;
  for (const VariantRef& variant : engine::variants_for(parameters)) {
    if (only.empty() ? variant == operation.oracle_variant() : variant->name != only) continue;
    std::string verdict = variant->unavailable_reason();
    if (verdict.empty()) {
      const Difference difference = engine::difference_between(compute(variant), reference, operation);
      if (difference.differing() > 0) ++failures;
      verdict =
          fmt::format("{}  {} values differ{}, largest difference {:.3g}",
                      difference.differing() > 0 ? "FAIL" : "PASS", difference.differing(),
                      operation.tolerance > 0 ? fmt::format(" by more than {}", operation.tolerance) : "",
                      difference.largest());
    } else {
      verdict.insert(0, "not run: ");
    }
    fmt::print("{:<9} {:<12} {}\n", operation.name, variant->name, verdict);
  }
  return failures;
}

int check_operation(engine::Runner& runner, const Arguments& arguments, const OperationRef& operation,
                    FrameSource& source) {
  if (operation->tracks_points) {
    TrackingInput input =
        read_tracking_input(arguments, operation, arguments.input, source.info(), arguments.points);
    if (input.points.empty())
      input.points = contours_of(centred_rings(source.info().size), source.info().size);
    return check_variants(input.parameters, arguments.variant, [&](const VariantRef& variant) {
      return engine::Values{.tracks = engine::track_clip(runner, {input.parameters, variant}, source,
                                                         input.points, source.info().frames)
                                          .frames};
    });
  }
  engine::Workload workload = engine::workload_from(
      source, arguments.frame, with_any_model(arguments, operation, source), arguments.grey);
  workload.cuda_block = arguments.cuda_block;
  return io::naming_file(arguments.input, [&] {
    return check_variants(workload.parameters, arguments.variant, [&](const VariantRef& variant) {
      return engine::compute_values(runner, workload, variant);
    });
  });
}

}  // namespace

void check_command(const Arguments& arguments) {
  const std::vector<OperationRef> chosen = engine::without_auxiliaries(arguments.runnable_operations());
  engine::Runner runner(arguments.threads);
  const std::unique_ptr<FrameSource> given = arguments.input.empty() ? nullptr : arguments.open_input();
  int failures = 0;
  for (const OperationRef& operation : chosen) {
    if (given) {
      const std::string unfit =
          chosen.size() > 1 ? engine::why_unfit(arguments.parameters_for(operation), given->info()) : "";
      if (unfit.empty()) {
        failures += check_operation(runner, arguments, operation, *given);
      } else {
        fmt::print("{:<22} not run: {}\n", operation->name, unfit);
      }
      continue;
    }
    const io::Sample& sample = io::sample_for(operation->name);
    Arguments on_sample = arguments;
    on_sample.input = io::asset(sample.file);
    if (on_sample.points.empty() && !sample.points.empty()) on_sample.points = io::asset(sample.points);
    failures += check_operation(runner, on_sample, operation, *on_sample.open_input());
  }
  if (failures > 0) {
    throw Error(fmt::format("{} of the variants differ from {}; do not use those on this machine", failures,
                            chosen.front()->oracle_variant()->name));
  }
}

}  // namespace ks::app

#include <fmt/core.h>

#include "app/cli/commands/bench_table.h"
#include "app/cli/commands/commands.h"
#include "app/cli/commands/tracking_input.h"
#include "app/cli/commands/window_speed.h"
#include "app/cli/models.h"
#include "engine/bench/ladder.h"
#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/results/benchmark_file.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"
#include "platform/process.h"

namespace ks::app {
namespace {

using OnWorkload = std::function<void(engine::Workload)>;

// A workload of the input file at its own size, without tiling.
engine::Workload own_workload(const Arguments& arguments, const Parameters& parameters, FrameSource& source) {
  const OperationRef& operation = parameters.handle();
  if (!operation->tracks_points)
    return engine::workload_from(source, arguments.frame, parameters, arguments.grey);
  TrackingInput input =
      read_tracking_input(arguments, operation, arguments.input, source.info(), arguments.points);
  return engine::workload_from(source, 0, input.parameters, true, std::move(input.points));
}

void for_each_tiling(const Arguments& arguments, const Parameters& parameters, const Buffer& picture,
                     const OnWorkload& use) {
  const Operation& operation = parameters.operation();
  std::vector<Size> sizes = arguments.image_sizes;
  const Size resized = parameters.input_size();
  if (sizes.empty() && resized != Size{}) sizes = {resized};
  if (sizes.empty())
    sizes = operation.tracks_points ? std::vector{engine::tracking_size} : engine::sweep_sizes();
  // The plain detector would take minutes over the largest.
  if (arguments.image_sizes.empty() && operation.learns_from != MarkSort::none)
    std::erase_if(sizes, [](Size size) { return size.width > 1920; });
  const bool has_rgb = !arguments.grey && !operation.needs_grey && picture.shape().channels == 3;
  for (const bool grey : {true, false}) {
    if (grey ? has_rgb && arguments.rgb_only : !has_rgb) continue;
    for (const Size size : sizes) {
      const std::string unfit =
          engine::why_unfit(parameters, {.size = size, .frames = 2, .format = "", .warnings = {}});
      if (unfit.empty()) {
        use(engine::tiled_workload(picture, size, parameters, grey));
      } else {
        print_problem(fmt::format("warning: {} is left out at {}x{}: {}", operation.name, size.width,
                                  size.height, unfit));
      }
    }
  }
}

void for_each_workload(const Arguments& arguments, const std::vector<OperationRef>& chosen,
                       FrameSource& source, const OnWorkload& use) {
  const bool tile = arguments.input.empty() || !arguments.image_sizes.empty();
  BufferPool pool;
  for (const OperationRef& operation : chosen) {
    const Parameters parameters = with_any_model(arguments, operation, source);
    if (tile) {
      for_each_tiling(arguments, parameters, source.read(arguments.frame, Colour::as_stored, pool), use);
      continue;
    }
    const std::string unfit = engine::why_unfit(parameters, source.info());
    if (unfit.empty()) {
      use(own_workload(arguments, parameters, source));
    } else if (chosen.size() == 1) {
      throw Error(fmt::format("{}: {}", arguments.input.string(), unfit));
    } else {
      print_warning(arguments.input, fmt::format("{} is left out: {}", operation->name, unfit));
    }
  }
}

}  // namespace

void bench_command(const Arguments& arguments) {
  BenchmarkReport report;
  if (arguments.time_window) report.window = measure_window(arguments);
  const std::vector<OperationRef> chosen = engine::without_auxiliaries(arguments.runnable_operations());
  const std::unique_ptr<FrameSource> source =
      arguments.input.empty() ? io::open_source(io::asset(engine::benchmark_photo)) : arguments.open_input();
  report.hardware = engine::this_hardware(engine::thread_count(arguments.threads));
  if (!arguments.json)
    fmt::print("{}\n\n{}", report.hardware.describe(),
               report.window ? window_table(*report.window) : table_header());

  const auto add_row = [&](BenchmarkRow row) {
    if (!arguments.json) {
      fmt::print("{}", table_line(row));
      static_cast<void>(std::fflush(stdout));
    } else if (platform::stderr_is_terminal()) {
      fmt::print(stderr, "timed {} {} at {}x{}\n", row.operation, row.variant, row.size.width,
                 row.size.height);
    }
    report.rows.push_back(std::move(row));
    return true;
  };
  if (!report.window) {
    for_each_workload(arguments, chosen, *source, [&](engine::Workload workload) {
      workload.cuda_block = arguments.cuda_block;
      engine::Runner runner(arguments.threads);  // a new runner frees the last size's memory
      engine::run_ladder(runner, workload,
                         arguments.variant.empty()
                             ? engine::runnable_variants(workload.parameters)
                             : std::vector{engine::choose_variant(workload.parameters, arguments.variant)},
                         {.cold = !arguments.warm_only}, add_row);
    });
    if (report.rows.empty()) throw Error("nothing could be timed; use a larger picture");
  }
  if (arguments.json) fmt::print("{}", io::benchmark_json(report));
}

}  // namespace ks::app

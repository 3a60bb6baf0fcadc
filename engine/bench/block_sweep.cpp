#include "engine/bench/block_sweep.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"

namespace ks::engine {
namespace {

// A launch whose shape is fixed, such as the one that makes a table, says nothing about the block.
double lowest_occupancy(const Schedule& schedule, Size block) {
  std::optional<double> lowest;
  for (const Launch& launch : schedule.launches) {
    if (launch.block == block && launch.figures)
      lowest = std::min(lowest.value_or(1), launch.figures->occupancy);
  }
  return lowest.value_or(0);
}

BlockTrial try_block(Runner& runner, const Recipe& recipe, const Buffer& input, double milliseconds) {
  runner.throw_if_stopped();
  Computed first;
  try {
    first = runner.compute(recipe, input);
  } catch (const Error& error) {
    return {.block = recipe.cuda_block, .problem = error.what()};
  }
  std::vector<Buffer> buffers = first.result.outputs;
  buffers.insert(buffers.begin(), input);
  const WarmAndCold times =
      measure_on(runner.processor(input.memory()), buffers, {.milliseconds = milliseconds, .cold = false},
                 [&](std::span<const Buffer> set) { runner.run_kernel(recipe, set[0], set.subspan(1)); });
  return {recipe.cuda_block, times.warm.median / 1000, lowest_occupancy(first.schedule, recipe.cuda_block)};
}

}  // namespace

std::vector<BlockTrial> sweep_blocks(Runner& runner, const Workload& workload, const VariantRef& variant,
                                     const OnTrial& on_trial, double milliseconds_each) {
  if (!variant->takes_block())
    throw UsageError(fmt::format("{} takes no block shape; use cuda-global or cuda-shared", variant->name));
  Recipe recipe = workload.recipe(variant);
  const Buffer input = prepared_frame(runner, recipe, workload.frames.front());
  std::vector<BlockTrial> trials;
  for (const Size block : common_blocks()) {
    recipe.cuda_block = block;
    trials.push_back(try_block(runner, recipe, input, milliseconds_each));
    if (on_trial) on_trial(trials.back());
  }
  return trials;
}

}  // namespace ks::engine

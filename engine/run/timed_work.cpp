#include "engine/run/timed_work.h"

#include <algorithm>

namespace ks::engine {

void add_step(Timing& timing, TimedStep step) {
  timing.compute += step.milliseconds;
  timing.steps.push_back(std::move(step));
}

void add_timed_work(Timing& timing, Runner& runner, Memory memory,
                    const std::function<std::vector<TimedStep>()>& work) {
  Processor& processor = runner.processor(memory);
  processor.take_setup_times();
  const Stopwatch waiting;
  std::vector<TimedStep> steps = work();
  if (memory == Memory::device) {
    const Timing setup = processor.take_setup_times();
    double rest = std::max(waiting.milliseconds() - setup.load - setup.allocate, 0.0);
    for (TimedStep& step : steps) {
      step.milliseconds = std::min(step.milliseconds, rest);  // its events may have spanned the setting up
      rest -= step.milliseconds;
    }
    timing.load += setup.load;
    timing.allocate += setup.allocate;
    timing.launch += rest;
  }
  for (TimedStep& step : steps) add_step(timing, std::move(step));
}

Computed compute_timed(Runner& runner, const Recipe& recipe, const Buffer& input, Timing& timing) {
  Computed computed;
  add_timed_work(timing, runner, recipe.variant->memory(), [&] {
    computed = runner.compute(recipe, input);
    return std::vector{TimedStep{recipe.parameters.operation().title, computed.milliseconds}};
  });
  return computed;
}

}  // namespace ks::engine

#pragma once

#include <functional>

#include "engine/run/runner.h"

namespace ks::engine {

// Adds the step to the timing's steps, and to its compute.
void add_step(Timing& timing, TimedStep step);

// Calls `work`, which uses the processor of that memory, and adds the steps that it returns. On a GPU, the
// rest of the wait is added as load, allocate and launch.
void add_timed_work(Timing& timing, Runner& runner, Memory memory,
                    const std::function<std::vector<TimedStep>()>& work);

// Runs a stage, and adds its times under its operation's title.
Computed compute_timed(Runner& runner, const Recipe& recipe, const Buffer& input, Timing& timing);

}  // namespace ks::engine

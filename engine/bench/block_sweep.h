#pragma once

#include "engine/bench/measure.h"
#include "engine/bench/workload.h"

namespace ks::engine {

// Called with each trial in turn.
using OnTrial = std::function<void(const BlockTrial&)>;

// Times a variant that takes a block shape with each of `common_blocks()`, on a warm cache. A shape that
// cannot run gives a trial that says why. Throws Cancelled if the runner is asked to stop.
std::vector<BlockTrial> sweep_blocks(Runner& runner, const Workload& workload, const VariantRef& variant,
                                     const OnTrial& on_trial = {}, double milliseconds_each = 40);

}  // namespace ks::engine

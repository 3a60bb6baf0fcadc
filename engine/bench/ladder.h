#pragma once

#include "core/compare/benchmark_report.h"
#include "engine/bench/measure.h"
#include "engine/bench/workload.h"

namespace ks::engine {

// The picture sizes of a sweep, from a thumbnail to more than any cache holds.
std::vector<Size> sweep_sizes();
// Tracking is timed at the frame size of Rodinia's clip only, since its time does not depend on the size.
inline constexpr Size tracking_size{656, 744};

Hardware this_hardware(int threads);

BenchmarkRow measure_variant(Runner& runner, const Workload& workload, const VariantRef& variant,
                             const Effort& effort);

// Called with each row in turn, and returns whether to go on.
using OnRow = std::function<bool(BenchmarkRow)>;

// Times the variants, and counts their differences from the oracle variant if it is the first of them.
void run_ladder(Runner& runner, const Workload& workload, std::span<const VariantRef> variants,
                const Effort& effort, const OnRow& on_row);

}  // namespace ks::engine

#pragma once

#include "core/compare/benchmark_report.h"
#include "engine/bench/measure.h"
#include "engine/bench/workload.h"

namespace ks::engine {

// From a thumbnail to more than any cache holds.
std::vector<Size> sweep_sizes();
// The frame of Rodinia's clip, for tracking, whose time does not depend on it.
inline constexpr Size tracking_size{656, 744};

Hardware this_hardware(int threads);

BenchmarkRow measure_variant(Runner& runner, const Workload& workload, const VariantRef& variant,
                             const Effort& effort);

// Gets each row in turn, and returns whether to go on.
using OnRow = std::function<bool(BenchmarkRow)>;

// Times the variants, and counts their differences from the oracle variant if it is the first of them.
void run_ladder(Runner& runner, const Workload& workload, std::span<const VariantRef> variants,
                const Effort& effort, const OnRow& on_row);

}  // namespace ks::engine

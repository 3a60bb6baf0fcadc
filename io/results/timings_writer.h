#pragma once

#include <span>

#include "core/compare/benchmark_report.h"
#include "core/compare/timed_run.h"
#include "io/file/output_file.h"

namespace ks::io {

void write_runs_csv(OutputFile& file, std::span<const TimedRun> runs);
void write_benchmark_csv(OutputFile& file, const BenchmarkReport& report);

}  // namespace ks::io

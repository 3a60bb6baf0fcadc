#pragma once

#include "app/cli/arguments.h"
#include "core/compare/benchmark_report.h"

namespace ks::app {

// Opens the real window and times it. Nothing may have started CUDA yet, since the first frame is timed too.
WindowSpeed measure_window(const Arguments& arguments);

}  // namespace ks::app

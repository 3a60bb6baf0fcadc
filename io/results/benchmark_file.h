#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/compare/benchmark_report.h"

namespace ks::io {

std::string benchmark_json(const BenchmarkReport& report);
// Parsing and reading throw Error for anything but the output of `kernelscope bench --json`.
BenchmarkReport parse_benchmark(std::string_view json);
BenchmarkReport read_benchmark(const std::filesystem::path& path);

}  // namespace ks::io

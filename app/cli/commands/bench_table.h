#pragma once

#include <string>

#include "core/compare/benchmark_report.h"

// A benchmark as text, in whole lines.
namespace ks::app {

std::string table_header();
std::string table_line(const BenchmarkRow& row);
std::string window_table(const WindowSpeed& window);

}  // namespace ks::app

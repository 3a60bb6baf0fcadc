#include "app/cli/commands/bench_table.h"

#include <fmt/core.h>

namespace ks::app {
namespace {

constexpr std::string_view layout = "{:<9}{:<12}{:<17}{:>10}{:>10}{:>10}{:>10}{:>9}{:>9}{:>8}{:>8}  {}\n";

std::string figure(double value) {
  if (value <= 0) return "-";
  int decimals = 0;
  if (value < 1000) decimals = value < 10 ? 2 : 1;
  return fmt::format("{:.{}f}", value, decimals);
}

}  // namespace

std::string table_header() {
  return "Times are in microseconds a run; for tracking, a frame. GB/s and x copy are for the cold cache.\n" +
         fmt::format(layout, "op", "variant", "picture", "warm", "warm p95", "cold", "cold p95", "upload",
                     "download", "GB/s", "x copy", "check");
}

std::string table_line(const BenchmarkRow& row) {
  std::string check = "-";
  if (row.differing) check = *row.differing == 0 ? "PASS" : fmt::format("FAIL ({} differ)", *row.differing);
  return fmt::format(
      layout, row.operation, row.variant,
      fmt::format("{}x{} {}", row.size.width, row.size.height, row.channels == 1 ? "grey" : "RGB"),
      figure(row.warm.median), figure(row.warm.p95), figure(row.cold.median), figure(row.cold.p95),
      figure(row.upload), figure(row.download), figure(row.cold_gigabytes_per_second()),
      figure(row.cold_copy > 0 ? row.cold.median / row.cold_copy : 0), check);
}

std::string window_table(const WindowSpeed& window) {
  return fmt::format(
      "The window, with a {}x{} px picture, {} and {}\n"
      "first frame after       {:8.1f} ms\n"
      "change to texture       {:8.2f} ms   (95th percentile {:.2f})\n"
      "frame up to its swap    {:8.2f} ms   (95th percentile {:.2f})\n"
      "idle                    {:8.2f} % of a core\n"
      "compute, as shown       {:8.1f} us   (bench {:.1f})\n",
      window.picture.width, window.picture.height, window.variant, window.display_path, window.first_frame,
      window.change_to_texture.median, window.change_to_texture.p95, window.draw.median, window.draw.p95,
      window.idle_percent, window.shown_compute, window.bench_compute);
}

}  // namespace ks::app

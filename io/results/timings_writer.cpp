#include "io/results/timings_writer.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "io/formats/csv.h"

namespace ks::io {
namespace {

// A cell that began with a dash would be a formula to a spreadsheet.
std::string settings_cell(const std::string& flags) {
  return csv_text(without_dashes(flags));
}

}  // namespace

void write_runs_csv(OutputFile& file, std::span<const TimedRun> runs) {
  file.write(
      "op,variant,settings,width,height,frame,decode_ms,upload_ms,compute_ms,display_ms,disturbed,load_ms,"
      "allocate_ms,launch_ms\n");
  for (const TimedRun& run : runs) {
    file.write(fmt::format("{},{},{},{},{},{},{:.4f},{:.4f},{:.4f},{:.4f},{:d},{:.4f},{:.4f},{:.4f}\n",
                           run.operation, run.variant, settings_cell(run.flags), run.size.width,
                           run.size.height, run.frame, run.timing.decode, run.timing.upload,
                           run.timing.compute, run.timing.display, run.timing.disturbed, run.timing.load,
                           run.timing.allocate, run.timing.launch));
  }
}

void write_benchmark_csv(OutputFile& file, const BenchmarkReport& report) {
  file.write(
      "op,variant,settings,width,height,channels,median_us,p95_us,cold_median_us,cold_p95_us,upload_us,"
      "download_us,copy_us,cold_copy_us,differing,disturbed,hardware\n");
  for (const BenchmarkRow& row : report.rows) {
    const std::string differing = row.differing ? std::to_string(*row.differing) : "";
    file.write(fmt::format("{},{},{},{},{},{}", csv_text(row.operation), csv_text(row.variant),
                           settings_cell(row.flags), row.size.width, row.size.height, row.channels));
    // What was not measured stays empty.
    for (const double time : {row.warm.median, row.warm.p95, row.cold.median, row.cold.p95, row.upload,
                              row.download, row.warm_copy, row.cold_copy}) {
      file.write(time > 0 ? fmt::format(",{:.3f}", time) : ",");
    }
    file.write(fmt::format(",{},{:d},{}\n", differing, row.disturbed, csv_text(report.hardware.describe())));
  }
}

}  // namespace ks::io

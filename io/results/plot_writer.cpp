#include "io/results/plot_writer.h"

#include <fmt/format.h>

#include "core/base/numbers.h"
#include "core/tracking/track_review.h"
#include "io/formats/csv.h"

namespace ks::io {

void write_scores_csv(OutputFile& file, const Tracks& tracks) {
  file.write("frame,contour,mean_score\n");
  for (int frame = 0; frame < std::ssize(tracks.frames); ++frame) {
    for (int contour = 0; contour < std::ssize(tracks.start); ++contour) {
      if (const std::optional<double> score = mean_score(tracks, contour, frame))
        file.write(fmt::format("{},{},{:.4f}\n", frame, csv_text(tracks.start[contour].name), *score));
    }
  }
}

void write_sweep_csv(OutputFile& file, std::string_view field,
                     std::span<const std::pair<std::string, double>> times) {
  file.write(fmt::format("{},compute_ms\n", field));
  for (const auto& [value, milliseconds] : times)
    file.write(fmt::format("{},{:.6f}\n", parse_real(value) ? value : csv_text(value), milliseconds));
}

void write_blocks_csv(OutputFile& file, std::span<const BlockTrial> trials) {
  file.write("block_width,block_height,compute_ms,occupancy\n");
  for (const BlockTrial& trial : trials) {
    if (trial.problem.empty())
      file.write(fmt::format("{},{},{:.6f},{:.4f}\n", trial.block.width, trial.block.height,
                             trial.milliseconds, trial.occupancy));
  }
}

}  // namespace ks::io

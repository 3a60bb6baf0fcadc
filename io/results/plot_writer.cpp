#include "io/results/plot_writer.h"

#include <fmt/format.h>

#include "core/tracking/track_review.h"
#include "io/formats/csv.h"
#include "io/results/result_writer.h"

namespace ks::io {
namespace {

void write_cells(OutputFile& file, View<const float> cells) {
  file.write("cell_row,cell_column");
  for (int bin = 0; bin < cells.channels; ++bin) file.write(fmt::format(",bin_{}", bin));
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column)
      file.write(fmt::format("\n{},{},{}", row, column,
                             fmt::join(std::span(&cells(column, row), cells.channels), ",")));
  }
  file.write("\n");
}

}  // namespace

void write_details_csv(OutputFile& file, const Result& result) {
  if (const auto* filter = std::get_if<FilteredPixels>(&result.kind)) {
    file.write("offset,weight\n");
    int offset = -static_cast<int>(filter->weights.size() / 2);
    for (const int weight : filter->weights) file.write(fmt::format("{},{}\n", offset++, weight));
  } else if (std::holds_alternative<RemappedPixels>(result.kind)) {
    const LevelHistograms counts = level_histograms(result.outputs.at(1));
    file.write("level,before,after\n");
    for (std::size_t level = 0; level < counts.before.size(); ++level)
      file.write(fmt::format("{},{},{}\n", level, counts.before[level], counts.after[level]));
  } else if (const auto* map = std::get_if<LabelMap>(&result.kind)) {
    write_label_histogram(file, *map, result.outputs.front());
  } else if (std::holds_alternative<GlyphField>(result.kind)) {
    write_cells(file, result.outputs.at(GlyphField::cells_output).view<const float>());
  }
}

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
  for (const auto& [value, milliseconds] : times) file.write(fmt::format("{},{:.6f}\n", value, milliseconds));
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

#include "core/results/pixels.h"

#include <fmt/core.h>

#include "core/paint/view_painter.h"
#include "core/results/layer.h"
#include "core/results/summary.h"

namespace ks {

Buffer PictureKind::paint(const Result& result, Size /*input*/) const {
  return result.outputs.at(0);
}

Buffer PictureKind::paint_view(const Result& result, const Buffer& /*input*/,
                               const ViewSettings& view) const {
  return recoloured(result.outputs.at(0), view.colour_map);
}

std::string PictureKind::describe(const Shape& values) const {
  return fmt::format("{} × {} px of {}", values.width, values.height, values.channels == 1 ? "grey" : "RGB");
}

// Values that no kind adopts are read as a picture anyway.
std::optional<Layer> PictureKind::adopt(const Buffer& /*values*/, const Layer& /*own*/) const {
  return std::nullopt;
}

void FilteredPixels::write_table(const Result& /*result*/, const WriteText& write) const {
  write("offset,weight\n");
  int offset = -static_cast<int>(weights.size() / 2);
  for (const int weight : weights) write(fmt::format("{},{}\n", offset++, weight));
}

Size RemappedPixels::tile_size(Size picture) const {
  if (tiles == 0) return picture;
  // As in OpenCV, one side that does not divide makes both grow.
  const int extra = picture.width % tiles == 0 && picture.height % tiles == 0 ? 0 : 1;
  return {picture.width / tiles + extra, picture.height / tiles + extra};
}

void RemappedPixels::summarise(const Result& result, const Download& download, bool /*inspecting*/,
                               ResultSummary& summary) const {
  summary.histograms = level_histograms(download(result.outputs.at(1)));
}

void RemappedPixels::write_table(const Result& result, const WriteText& write) const {
  const LevelHistograms counts = level_histograms(result.outputs.at(1));
  write("level,before,after\n");
  for (std::size_t level = 0; level < counts.before.size(); ++level)
    write(fmt::format("{},{},{}\n", level, counts.before[level], counts.after[level]));
}

LevelHistograms level_histograms(const Buffer& levels) {
  const auto rows = levels.view<const std::uint32_t>();
  LevelHistograms histograms;
  for (int level = 0; level < rows.width; ++level) {
    if (rows.channels == 2) {
      histograms.before.at(level) = rows(level, 0, RemappedPixels::before_channel);
      histograms.after.at(level) = rows(level, 0, RemappedPixels::after_channel);
      continue;
    }
    const std::uint32_t count = rows(level, RemappedPixels::counts_row);
    histograms.before.at(level) = count;
    histograms.after.at(rows(level, RemappedPixels::table_row)) += count;
  }
  return histograms;
}

}  // namespace ks

#include "core/results/result.h"

namespace ks {

Size RemappedPixels::tile_size(Size picture) const {
  if (tiles == 0) return picture;
  // As in OpenCV, one side that does not divide makes both grow.
  const int extra = picture.width % tiles == 0 && picture.height % tiles == 0 ? 0 : 1;
  return {picture.width / tiles + extra, picture.height / tiles + extra};
}

bool is_pixels(const ResultKind& kind) {
  return !std::holds_alternative<LabelMap>(kind) && !std::holds_alternative<GlyphField>(kind) &&
         !std::holds_alternative<PointTracks>(kind);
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

std::vector<int> value_axes(const Result& result) {
  const Shape& shape = result.outputs.front().shape();
  if (const auto* field = std::get_if<GlyphField>(&result.kind)) {
    return {shape.height, shape.width, field->block, field->block, field->bins};
  }
  if (shape.channels == 1) return {shape.height, shape.width};
  return {shape.height, shape.width, shape.channels};
}

}  // namespace ks

#include "core/result.h"

#include <map>

namespace ks {

Size RemappedPixels::tile_size(Size picture) const {
  if (tiles == 0) return picture;
  // As in OpenCV, one side that does not divide makes both grow.
  const int extra = picture.width % tiles == 0 && picture.height % tiles == 0 ? 0 : 1;
  return {picture.width / tiles + extra, picture.height / tiles + extra};
}

LevelHistograms level_histograms(const Buffer& levels) {
  const auto rows = levels.view<const std::uint32_t>();
  LevelHistograms histograms;
  for (int level = 0; level < rows.width; ++level) {
    if (rows.channels == 2) {
      histograms.before.at(level) = rows(level, 0, 0);
      histograms.after.at(level) = rows(level, 0, 1);
      continue;
    }
    const std::uint32_t count = rows(level, RemappedPixels::counts_row);
    histograms.before.at(level) = count;
    histograms.after.at(rows(level, RemappedPixels::table_row)) += count;
  }
  return histograms;
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> label_histogram(const LabelMap& map,
                                                                     const Buffer& labels) {
  const auto for_each_label = [&](const auto& use) {
    with_label_view(labels, [&](auto view) {
      for (int y = map.margin; y < view.height - map.margin; ++y) {
        for (int x = map.margin; x < view.width - map.margin; ++x) use(view(x, y));
      }
    });
  };
  if (map.last_ordered > UINT16_MAX) {
    std::map<std::uint32_t, std::uint32_t> counts;
    for_each_label([&](std::uint32_t label) { ++counts[label]; });
    return {counts.begin(), counts.end()};
  }
  std::vector<std::pair<std::uint32_t, std::uint32_t>> counts(map.last_ordered +
                                                              (map.other_meaning.empty() ? 1 : 2));
  for (std::uint32_t label = 0; label < counts.size(); ++label) counts[label].first = label;
  for_each_label([&](std::uint32_t label) { ++counts.at(label).second; });
  return counts;
}

std::vector<int> value_axes(const Result& result) {
  const Shape& shape = result.outputs.front().shape();
  if (const auto* field = std::get_if<GlyphField>(&result.presentation)) {
    return {shape.height, shape.width, field->block, field->block, field->bins};
  }
  if (shape.channels == 1) return {shape.height, shape.width};
  return {shape.height, shape.width, shape.channels};
}

}  // namespace ks

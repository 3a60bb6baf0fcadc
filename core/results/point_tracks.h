#pragma once

#include "core/results/kind.h"

namespace ks {

// Points over the frame. They come from a Tracker and fill no buffer, so core/tracking/ paints and compares
// them.
struct PointTracks final : Kind {
  bool is_picture() const override { return false; }
  Buffer drawn_values(const Result& /*result*/, bool /*normalised*/) const override { return {}; }
  Buffer paint(const Result& result, Size input) const override;
  Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const override;
  std::vector<int> value_axes(const Buffer& /*values*/) const override { return {}; }
  CsvContent csv_content() const override { return CsvContent::nothing; }
  bool has_table() const override { return false; }
  void write_table(const Result& /*result*/, const WriteText& /*write*/) const override {}
  std::string describe(const Shape& /*values*/) const override { return "tracks"; }
  Buffer place_on_picture(const Buffer& levels, Size /*picture*/) const override { return levels; }
  std::optional<Layer> adopt(const Buffer& values, const Layer& own) const override;
};

}  // namespace ks

#pragma once

#include "core/results/kind.h"

namespace ks {

// Output 0 holds normalised blocks of orientation histograms, and output 1 the cells' own histograms.
struct GlyphField final : Kind {
  static constexpr int blocks_output = 0;
  static constexpr int cells_output = 1;

  GlyphField() = default;
  GlyphField(int cell_side, int block_side, int bin_count, float centre_of_first)
      : cell(cell_side), block(block_side), bins(bin_count), first_centre(centre_of_first) {}

  int cell = 0;   // px
  int block = 0;  // cells
  int bins = 0;
  float first_centre = 0;  // the middle of bin 0, in bin widths

  bool is_picture() const override { return false; }
  Buffer drawn_values(const Result& result, bool normalised) const override;
  Buffer paint(const Result& result, Size input) const override;
  Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const override;
  Size grid(Size /*picture*/) const override { return {cell, cell}; }
  std::optional<DerivedInput> derived_input(const Buffer& input, const Download& download,
                                            InputView view) const override;
  std::vector<int> value_axes(const Buffer& values) const override {
    return {values.shape().height, values.shape().width, block, block, bins};
  }
  bool has_descriptor() const override { return true; }
  Buffer descriptor(const Buffer& values) const override { return values; }
  bool descriptor_follows_size() const override { return true; }
  CsvContent csv_content() const override { return CsvContent::descriptor_rows; }
  bool has_table() const override { return true; }
  void write_table(const Result& result, const WriteText& write) const override;
  std::string describe(const Shape& values) const override;
  Buffer place_on_picture(const Buffer& levels, Size picture) const override;
  std::optional<Layer> adopt(const Buffer& values, const Layer& own) const override;
};

}  // namespace ks

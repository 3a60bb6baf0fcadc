#pragma once

#include "core/results/kind.h"

// The kinds of result that are pictures.
namespace ks {

class PictureKind : public PerPixelKind {
 public:
  bool is_picture() const final { return true; }
  Buffer paint(const Result& result, Size input) const final;
  Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const final;
  CsvContent csv_content() const final { return CsvContent::nothing; }
  std::string describe(const Shape& values) const final;
  std::optional<Layer> adopt(const Buffer& values, const Layer& own) const final;
};

// A picture with no plot of its own.
struct PlainPixels final : PictureKind {
  bool has_table() const override { return false; }
  void write_table(const Result& /*result*/, const WriteText& /*write*/) const override {}
};

// The input, filtered with the same weights along each axis.
struct FilteredPixels final : PictureKind {
  explicit FilteredPixels(std::vector<int> taps) : weights(std::move(taps)) {}

  bool has_table() const override { return true; }
  void write_table(const Result& result, const WriteText& write) const override;

  std::vector<int> weights;  // in 256ths
};

// A picture whose grey levels were replaced. Output 1 is 256x2 u32: how often each level occurs in the input,
// and what it became. With tiles there is no one table, and output 1 is a row of 256 pairs: how often each
// level occurs before, and after.
struct RemappedPixels final : PictureKind {
  static constexpr int counts_row = 0;
  static constexpr int table_row = 1;
  static constexpr int before_channel = 0;
  static constexpr int after_channel = 1;

  explicit RemappedPixels(int tiles_a_side) : tiles(tiles_a_side) {}

  // Tiles start at the top left corner, and the last may reach past the picture.
  Size tile_size(Size picture) const;
  Size grid(Size picture) const override { return tiles > 0 ? tile_size(picture) : Size{}; }
  void summarise(const Result& result, const Download& download, bool inspecting,
                 ResultSummary& summary) const override;
  bool has_table() const override { return true; }
  void write_table(const Result& result, const WriteText& write) const override;

  int tiles;  // along each side, each with a table of its own; 0 for one table
};

struct LevelHistograms {
  std::array<std::uint32_t, 256> before{};
  std::array<std::uint32_t, 256> after{};
};
// Reads the histograms from a host copy of output 1 of RemappedPixels.
LevelHistograms level_histograms(const Buffer& levels);

}  // namespace ks

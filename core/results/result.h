#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/image/buffer.h"

namespace ks {

// The kinds of result. The window and the exports know these, and no operation.

// Output 0 is a picture, and there is no more to say of it.
struct PlainPixels {};

// Output 0 is a picture: the input filtered with these weights, in 256ths, along each axis.
struct FilteredPixels {
  std::vector<int> weights;
};

// Output 0 is a picture whose grey levels were replaced. Output 1 is 256x2 u32: how often each level
// occurs in the input, and what it became. With tiles there is no one table, and output 1 is a row of 256
// pairs: how often each level occurs before, and after.
struct RemappedPixels {
  static constexpr int counts_row = 0;
  static constexpr int table_row = 1;
  static constexpr int before_channel = 0;
  static constexpr int after_channel = 1;

  int tiles = 0;  // along each side, each with a table of its own; 0 for one table

  // Tiles start at the top left corner, and the last may reach past the picture.
  Size tile_size(Size picture) const;
};

// Output 0 holds a label for each pixel.
struct LabelMap {
  std::uint32_t last_ordered = 0;  // labels up to this lie on a scale; any above it mean "other"
  int margin = 0;                  // pixels this close to the edge have no label, and hold 0
  std::string scale_name;
  std::string low_meaning;
  std::string high_meaning;
  std::string other_meaning;  // empty if there is no such label

  std::uint32_t last_label() const { return last_ordered + (other_meaning.empty() ? 0 : 1); }
};

// Output 0 holds normalised blocks of orientation histograms, and output 1 the cells' own histograms.
struct GlyphField {
  static constexpr int blocks_output = 0;
  static constexpr int cells_output = 1;

  int cell = 0;   // px
  int block = 0;  // cells
  int bins = 0;
  float first_centre = 0;  // the middle of bin 0, in bin widths
};

// Points over the frame, which come from a Tracker.
struct PointTracks {};

using ResultKind =
    std::variant<FilteredPixels, RemappedPixels, LabelMap, GlyphField, PointTracks, PlainPixels>;

bool is_pixels(const ResultKind& kind);

struct Result {
  ResultKind kind;
  std::vector<Buffer> outputs;
};

// The functions below read buffers on the host.

struct LevelHistograms {
  std::array<std::uint32_t, 256> before{};
  std::array<std::uint32_t, 256> after{};
};
LevelHistograms level_histograms(const Buffer& levels);

// The axes of output 0, outermost first.
std::vector<int> value_axes(const Result& result);

}  // namespace ks

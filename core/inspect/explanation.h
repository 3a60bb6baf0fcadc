#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/op/parameters.h"

// How the result at one pixel came about, in the numbers of the real computation. The window draws these
// kinds, and knows no operation. Grids of values are in reading order.
namespace ks {

using LevelCounts = std::array<std::uint32_t, 256>;

struct Probe {
  int x = 0;
  int y = 0;
  int channel = 0;  // for an operation that treats each channel separately

  bool operator==(const Probe&) const = default;
};

// Facts about the whole picture that explanations need, worked out once for a picture and its parameters.
struct Survey {
  std::vector<LevelCounts> histograms{};  // of the whole picture, or of each tile
  std::vector<Buffer> octaves{};          // of a detector's pyramid
};

struct WeightedSum {
  Probe probe;
  int channels = 1;
  std::vector<int> taps{};    // along one axis, in 256ths
  std::vector<int> values{};  // the neighbourhood
  bool mirrored = false;      // whether the neighbourhood reaches past the picture
  int sum = 0;                // in 65536ths
  int result = 0;

  int size() const { return static_cast<int>(taps.size()); }
  int value(int column, int row) const { return values.at(row * size() + column); }
  int weight(int column, int row) const { return taps.at(column) * taps.at(row); }  // in 65536ths
  int product(int column, int row) const { return value(column, row) * weight(column, row); }
};

// Sums of the neighbourhood under one or more grids of weights, and the way from those to the result.
struct StencilSums {
  struct Sum {
    std::string name;  // empty if there is only one sum
    Matrix weights;
    double total = 0;
  };
  struct Step {
    std::string name;
    double value = 0;
  };

  Probe probe;
  int channels = 1;
  Matrix values{};        // the neighbourhood
  bool mirrored = false;  // whether the neighbourhood reaches past the picture
  std::vector<Sum> sums{};
  std::vector<Step> steps{};
  double unrounded = 0;
  int result = 0;
};

// How one pixel's grey level is replaced. Each channel gains as much as the grey level does.
struct LevelChange {
  int before = 0;
  int after = 0;
  std::vector<int> channels_before{};
  std::vector<int> channels_after{};
};

struct LevelLookup {
  Probe probe;
  LevelChange change{};
  LevelCounts counts{};
  LevelCounts cumulative{};
  LevelCounts table{};
  std::uint32_t darkest = 0;  // how many pixels have the darkest level present
  double unrounded = 0;

  std::uint32_t all() const { return cumulative.back(); }
};

struct TileBlend {
  struct Corner {
    int column = 0;
    int row = 0;
    double weight = 0;
    std::uint32_t excess = 0;  // pixels above the limit, which are spread over all levels
    LevelCounts counts{};
    LevelCounts clipped{};
    LevelCounts cumulative{};  // of the clipped counts
    LevelCounts table{};
  };

  Probe probe;
  LevelChange change{};
  Size tile{};
  std::uint32_t limit = 0;
  std::array<Corner, 4> corners{};  // the nearest tiles; at an edge of the picture some are the same
  double across = 0;                // the share of the way from the left tiles' centres to the right ones'
  double down = 0;
  double unrounded = 0;
};

struct RingComparison {
  struct Sample {
    double dx = 0;  // px from the centre
    double dy = 0;
    double value = 0;
    bool bit = false;
  };

  Probe probe;
  int margin = 0;
  int centre = 0;
  std::vector<int> values{};      // the pixels up to `margin` from the centre
  std::vector<Sample> samples{};  // none if the ring does not fit the picture here
  std::uint32_t pattern = 0;
  std::uint32_t code = 0;
  std::string mapping{};  // how the pattern became the code, in words
};

struct CellVotes {
  struct Voter {
    int level = 0;
    int dx = 0;  // the gradient
    int dy = 0;
    double degrees = 0;  // in [0, 180), clockwise from the right
    int bin = 0;
    double weight = 0;
    int next_bin = 0;
    double next_weight = 0;

    double magnitude() const { return weight + next_weight; }
  };

  Probe probe;
  GlyphField field;
  int column = 0;  // of the cell
  int row = 0;
  std::vector<Voter> voters{};  // the cell's pixels; none if they do not fill a cell
  std::vector<float> histogram{};
  int block_column = 0;  // the top left cell of the block that has this cell nearest to its middle
  int block_row = 0;
  std::vector<float> block_before{};  // by cell, and then by bin
  std::vector<float> block_after{};
  std::string norm{};  // how the block was normalised, in words

  const Voter& own() const { return voters.at(probe.y % field.cell * field.cell + probe.x % field.cell); }
};

// Surveys `input`, a host copy of the picture as the operation got it. Every pixel is read, so keep the
// result.
Survey survey_of(const Parameters& parameters, const Buffer& input);
// Explains the result at one pixel, reading only its surroundings. Returns nothing if the operation has no
// explanation, or if the pixel is outside the picture. Throws Error if the survey was made for other
// parameters.
std::optional<Explanation> explain(const Parameters& parameters, const Buffer& input, const Survey& survey,
                                   Probe probe);

}  // namespace ks

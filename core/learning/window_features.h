#pragma once

#include <cmath>
#include <span>

#include "core/learning/pyramid.h"

// A detector's features, as bytes. Each float here comes from additions, products, quotients and roots in a
// fixed order, which every processor rounds alike.
namespace ks {

inline constexpr float votes_per_level = 16;
inline constexpr float feature_unit = 255;  // the byte for a value of 1
inline constexpr float block_cap = 0.2F;
// Hastings' polynomial for the arc tangent of -1 to 1, in half turns.
inline constexpr float arc_1 = 0.316831F;
inline constexpr float arc_3 = -0.091889F;
inline constexpr float arc_5 = 0.025252F;

// A gradient's magnitude, split between a bin and the next.
struct SplitVote {
  int bin;
  int weight;
  int next_weight;
};

KS_HOST_DEVICE inline SplitVote split_vote(int across, int down, int bins) {
  const float x = fabsf(static_cast<float>(across));
  const float y = fabsf(static_cast<float>(down));
  const float slope = (y - x) / fmaxf(x + y, 1);  // the tangent of the angle to the diagonal
  const float square = slope * slope;
  const float acute = 0.25F + slope * (arc_1 + square * (arc_3 + square * arc_5));
  const float angle = across * down < 0 ? 1 - acute : acute;
  // Counted from the middle of the bin before the first, so that it is positive.
  const float position = angle * static_cast<float>(bins) + 0.5F;
  const int above = static_cast<int>(position);
  const float magnitude = sqrtf(x * x + y * y) * votes_per_level;
  const int next = static_cast<int>(magnitude * (position - static_cast<float>(above)));
  return {above == 0 ? bins - 1 : above - 1, static_cast<int>(magnitude) - next, next};
}

// Bit i is set if the i-th of the eight pixels around the centre is at least as bright.
template <class Read>
KS_HOST_DEVICE int square_pattern(const Read& read) {
  const int centre = read(0, 0);
  const auto bit = [&](int dx, int dy, int value) { return read(dx, dy) >= centre ? value : 0; };
  return bit(1, 0, 1) | bit(1, -1, 2) | bit(0, -1, 4) | bit(-1, -1, 8) | bit(-1, 0, 16) | bit(-1, 1, 32) |
         bit(0, 1, 64) | bit(1, 1, 128);
}

// Each pattern's bin: one for each of the 58 uniform patterns, and two for the darker and the brighter
// others.
const std::array<std::uint8_t, 256>& pattern_bins();

// What is added under the roots of L2-Hys, so that the noise of a flat block stays faint.
KS_HOST_DEVICE inline float first_floor(int cell) {
  const float votes = votes_per_level * static_cast<float>(cell * cell);
  return votes * votes;
}
inline constexpr float second_floor = 0.01F;

// Normalises a block. `votes(i)` gives its i-th sum, and `store(i, byte)` takes the features in order.
template <class Votes, class Store>
KS_HOST_DEVICE void normalise_block(int count, int cell, const Votes& votes, const Store& store) {
  float sum = first_floor(cell);
  for (int i = 0; i < count; ++i) sum += votes(i) * votes(i);
  const float scale = 1 / sqrtf(sum);
  const auto capped = [&](int i) { return fminf(votes(i) * scale, block_cap); };
  float capped_sum = second_floor;
  for (int i = 0; i < count; ++i) capped_sum += capped(i) * capped(i);
  const float again = feature_unit / sqrtf(capped_sum);
  for (int i = 0; i < count; ++i) store(i, round_half_up(capped(i) * again));
}

// A block's LBP feature is the root of a code's share.
KS_HOST_DEVICE inline float code_scale(int cell) {
  return feature_unit / static_cast<float>(2 * cell);
}
KS_HOST_DEVICE inline int code_feature(int count, int cell) {
  return round_half_up(sqrtf(static_cast<float>(count)) * code_scale(cell));
}

KS_HOST_DEVICE inline float window_score(int sum, float unit, float bias) {
  return static_cast<float>(sum) * unit + bias;
}

// Where one of a window's features lies.
struct Tap {
  int column;  // of its block
  int row;
  int plane;
};

// In the order of a detector's weights. Each four from the start share a block.
std::vector<Tap> taps_of(const WindowLayout& layout);

// The features of all blocks in that many cells, with a channel for each plane.
Buffer block_features(const WindowLayout& layout, Pixels octave, const Sampling& at, Size cells);

// What each cell of a window adds to its score, in reading order. A block's part is shared among its cells.
std::vector<double> cell_votes(const Detector& detector, std::span<const Buffer> octaves,
                               const Sampling& window);

// A detector's weights as its glyphs show them, summed over the blocks that hold each cell.
struct CellWeights {
  std::vector<double> directions{};  // for each bin of HOG
  double codes = 0;                  // the length of the LBP weights
};
std::vector<CellWeights> cell_weights(const Detector& detector);

}  // namespace ks

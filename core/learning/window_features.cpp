#include "core/learning/window_features.h"

#include "core/operations/lbp.h"

namespace ks {
namespace {

// The cells' histograms: the votes of HOG, and then the counts of LBP.
Buffer cell_histograms(const WindowLayout& layout, Pixels octave, const Sampling& at, Size cells) {
  const Size size{cells.width * layout.cell, cells.height * layout.cell};
  const Buffer framed({size.width + 2, size.height + 2});
  const MutablePixels level = framed.mutable_pixels();
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x)
      level(x, y) = static_cast<std::uint8_t>(sampled_at(octave, at, x - 1, y - 1));
  }
  Buffer histograms({cells.width, cells.height, layout.hog_bins() + layout.lbp_bins(), ValueType::u32});
  const auto sums = histograms.view<int>();
  const std::array<std::uint8_t, 256>& bins = pattern_bins();
  for (int row = 0; row < cells.height; ++row) std::fill_n(sums.row(row), sums.row_values(), 0);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const auto read = [&](int dx, int dy) -> int { return level(x + 1 + dx, y + 1 + dy); };
      int* histogram = &sums(x / layout.cell, y / layout.cell);
      if (layout.lbp_bins() > 0) ++histogram[layout.hog_bins() + bins[square_pattern(read)]];
      if (layout.hog_bins() == 0) continue;
      const SplitVote vote = split_vote(read(1, 0) - read(-1, 0), read(0, 1) - read(0, -1), layout.bins);
      histogram[vote.bin] += vote.weight;
      histogram[(vote.bin + 1) % layout.bins] += vote.next_weight;
    }
  }
  return histograms;
}

// The index of one of a block's four cells in the window.
int cell_of(const WindowLayout& layout, const Tap& tap, int corner) {
  return (tap.row + corner / 2) * layout.cells.width + tap.column + corner % 2;
}

}  // namespace

const std::array<std::uint8_t, 256>& pattern_bins() {
  static const std::array<std::uint8_t, 256> table = [] {
    constexpr std::uint32_t not_uniform = 58;
    std::array<std::uint8_t, 256> bins{};
    for (std::uint32_t pattern = 0; pattern < bins.size(); ++pattern) {
      const std::uint32_t code = lbp_code(pattern, 8, LbpMapping::nri_uniform);
      bins[pattern] =
          static_cast<std::uint8_t>(code + (code == not_uniform && count_ones(pattern) > 4 ? 1 : 0));
    }
    return bins;
  }();
  return table;
}

std::vector<Tap> taps_of(const WindowLayout& layout) {
  std::vector<Tap> taps;
  const auto add_blocks = [&](int stride, int first_plane, int end_plane) {
    for (int row = 0; row + 1 < layout.cells.height; row += stride) {
      for (int column = 0; column + 1 < layout.cells.width; column += stride) {
        for (int plane = first_plane; plane < end_plane; ++plane) taps.push_back({column, row, plane});
      }
    }
  };
  add_blocks(1, 0, layout.hog_planes());
  add_blocks(2, layout.hog_planes(), layout.planes());
  return taps;
}

Buffer block_features(const WindowLayout& layout, Pixels octave, const Sampling& at, Size cells) {
  const Buffer histograms = cell_histograms(layout, octave, at, cells);
  const auto sums = histograms.view<const int>();
  Buffer features({cells.width - 1, cells.height - 1, layout.planes()});
  const MutablePixels blocks = features.mutable_pixels();
  for (int y = 0; y < blocks.height; ++y) {
    for (int x = 0; x < blocks.width; ++x) {
      const auto of_corner = [&](int corner, int bin) { return sums(x + corner % 2, y + corner / 2, bin); };
      const auto store = [&](int plane, int value) {
        blocks(x, y, plane) = static_cast<std::uint8_t>(value);
      };
      normalise_block(
          layout.hog_planes(), layout.cell,
          [&](int i) { return static_cast<float>(of_corner(i / layout.bins, i % layout.bins)); }, store);
      for (int code = 0; code < layout.lbp_bins(); ++code) {
        int count = 0;
        for (int corner = 0; corner < 4; ++corner) count += of_corner(corner, layout.hog_bins() + code);
        store(layout.hog_planes() + code, code_feature(count, layout.cell));
      }
    }
  }
  return features;
}

std::vector<double> cell_votes(const Detector& detector, std::span<const Buffer> octaves,
                               const Sampling& window) {
  const WindowLayout& layout = detector.layout;
  const Buffer features = block_features(layout, octaves[window.octave].pixels(), window, layout.cells);
  std::vector<double> votes(static_cast<std::size_t>(layout.cells.width) * layout.cells.height);
  auto weight = detector.weights.begin();
  for (const Tap& tap : taps_of(layout)) {
    const double vote = 1.0 * detector.unit * *weight++ * features.pixels()(tap.column, tap.row, tap.plane);
    if (tap.plane < layout.hog_planes()) {
      votes[cell_of(layout, tap, tap.plane / layout.bins)] += vote;
    } else {
      for (int corner = 0; corner < 4; ++corner) votes[cell_of(layout, tap, corner)] += vote / 4;
    }
  }
  return votes;
}

std::vector<CellWeights> cell_weights(const Detector& detector) {
  const WindowLayout& layout = detector.layout;
  std::vector<CellWeights> cells(static_cast<std::size_t>(layout.cells.width) * layout.cells.height,
                                 {std::vector<double>(layout.hog_bins())});
  auto next = detector.weights.begin();
  for (const Tap& tap : taps_of(layout)) {
    const double weight = 1.0 * feature_unit * detector.unit * *next++;
    if (tap.plane < layout.hog_planes()) {
      cells[cell_of(layout, tap, tap.plane / layout.bins)].directions[tap.plane % layout.bins] += weight;
    } else {
      for (int corner = 0; corner < 4; ++corner) cells[cell_of(layout, tap, corner)].codes += weight * weight;
    }
  }
  for (CellWeights& cell : cells) cell.codes = std::sqrt(cell.codes);
  return cells;
}

}  // namespace ks

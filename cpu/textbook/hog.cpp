#include "core/operations/hog_blocks.h"
#include "core/operations/hog_votes.h"
#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {
namespace {

void fill_cell(const HogBins& bins, int cell, Pixels input, View<float> cells, int column, int row) {
  std::array<VoteSum, HogParameters::max_bins> sums{};
  for (int y = row * cell; y < (row + 1) * cell; ++y) {
    for (int x = column * cell; x < (column + 1) * cell; ++x) {
      const auto read = [&](int dx, int dy) { return input(x + dx, y + dy); };
      const Vote vote = vote_of(bins, gradient_at(x, y, input.width, input.height, read));
      sums[vote.bin] += to_vote_sum(vote.weight);
      if (vote.next_weight > 0) sums[vote.next_bin] += to_vote_sum(vote.next_weight);
    }
  }
  for (int bin = 0; bin < bins.count; ++bin) cells(column, row, bin) = cell_value(sums[bin], cell);
}

}  // namespace

void hog_textbook(const Run& run) {
  const auto& hog = run.parameters.as<HogParameters>();
  const HogBins& bins = run.state<CachedHogBins>().get(hog);
  const Pixels input = run.input.pixels();
  const auto cells = run.outputs[hog_cells].view<float>();
  const auto descriptor = run.outputs[hog_descriptor].view<float>();

  for_each_row(cells.height, run, [&](int row) {
    for (int column = 0; column < cells.width; ++column) fill_cell(bins, hog.cell, input, cells, column, row);
  });
  for_each_row(descriptor.height, run, [&](int y) {
    for (int x = 0; x < descriptor.width; ++x) describe_block(hog, cells.read_only(), descriptor, x, y);
  });
}

}  // namespace ks::cpu

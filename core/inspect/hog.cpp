#include <fmt/core.h>

#include <algorithm>

#include "core/inspect/explainers.h"
#include "core/inspect/gradients.h"
#include "core/operations/hog_blocks.h"
#include "core/operations/hog_votes.h"
#include "core/paint/glyphs.h"

namespace ks {
namespace {

std::vector<CellVotes::Voter> voters_in(const HogBins& bins, int cell, Pixels input, int column, int row) {
  std::vector<CellVotes::Voter> voters;
  for (int y = row * cell; y < (row + 1) * cell; ++y) {
    for (int x = column * cell; x < (column + 1) * cell; ++x) {
      const Gradient gradient =
          gradient_at(x, y, input.width, input.height, [&](int dx, int dy) { return input(x + dx, y + dy); });
      const Vote vote = vote_of(bins, gradient);
      voters.push_back({input(x, y), gradient.x, gradient.y, gradient_degrees(gradient.x, gradient.y),
                        vote.bin, vote.weight, vote.next_bin, vote.next_weight});
    }
  }
  return voters;
}

std::string norm_in_words(HogNorm norm, const std::vector<float>& values) {
  double sum = 0;
  for (const float value : values) sum += sums_squares(norm) ? value * value : value;
  if (sum == 0) return "The block is flat, so all of its values stay 0.";
  const float divisor = 1 / block_scale(norm, static_cast<float>(sum));
  std::string_view then;
  if (norm == HogNorm::l2_hys) then = ", capped at 0.2, and scaled to length 1 again";
  if (norm == HogNorm::l1_sqrt) then = ", and then its root is taken";
  return fmt::format("Each value is divided by the block's {}, {:.4g} grey levels{}.",
                     sums_squares(norm) ? "length" : "sum", divisor, then);
}

}  // namespace

Explanation explain_hog(const Parameters& parameters, Pixels input, const Survey& /*survey*/,
                        const Probe& probe) {
  const auto& hog = parameters.as<HogParameters>();
  const Size cells{input.width / hog.cell, input.height / hog.cell};
  CellVotes votes{.probe = probe,
                  .field = parameters.result_kind().as<GlyphField>(),
                  .column = probe.x / hog.cell,
                  .row = probe.y / hog.cell};
  if (votes.column >= cells.width || votes.row >= cells.height ||
      std::min(cells.width, cells.height) < hog.block)
    return votes;

  const HogBins bins = hog_bins(hog.bins, hog.binning);
  votes.voters = voters_in(bins, hog.cell, input, votes.column, votes.row);
  votes.histogram.resize(hog.bins);
  fill_cell(bins, hog.cell, input, votes.column, votes.row, votes.histogram.data());

  votes.block_column = glyph::block_of(votes.column, hog.block, cells.width - hog.block + 1);
  votes.block_row = glyph::block_of(votes.row, hog.block, cells.height - hog.block + 1);
  const int count = hog.block * hog.block * hog.bins;
  votes.block_before.resize(count);
  votes.block_after.resize(count);
  const View<float> before{votes.block_before.data(), hog.block, hog.block, hog.bins, hog.block * hog.bins};
  for (int row = 0; row < hog.block; ++row) {
    for (int column = 0; column < hog.block; ++column)
      fill_cell(bins, hog.cell, input, votes.block_column + column, votes.block_row + row,
                &before(column, row));
  }
  describe_block(hog, before.read_only(), {votes.block_after.data(), 1, 1, count, count}, 0, 0);
  votes.norm = norm_in_words(hog.norm, votes.block_before);
  return votes;
}

}  // namespace ks

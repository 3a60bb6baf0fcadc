#include "core/operations/clahe.h"

#include <array>

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

// For one thread only: all rows add to the same two histograms.
void clahe_textbook(const Run& run) {
  const ClaheGrid grid = clahe_grid(run.parameters.as<EqualizeParameters>(), run.input.shape().size());
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const auto histograms = run.outputs[1].view<std::uint32_t>();
  const Buffer tables = run.scratch.take({grey_levels, grid.tiles * grid.tiles});

  for_each_row({"make the tiles' tables", grid.tiles, grid.tile.height}, run, [&](int row) {
    for (int column = 0; column < grid.tiles; ++column) {
      std::array<std::uint32_t, grey_levels> counts{};
      count_tile(grid, input, column, row, counts.data());
      fill_tile_table(grid, counts.data(), tables.mutable_pixels().row(row * grid.tiles + column));
    }
  });

  std::fill_n(histograms.data, histograms.row_values(), 0);
  for_each_row({"blend the tables", input.height}, run, [=, all_tables = tables.pixels()](int y) {
    for (int x = 0; x < input.width; ++x) {
      const int before = grey_at(input, x, y);
      const int after = clahe_level(grid, all_tables, x, y, before);
      for (int c = 0; c < input.channels; ++c) output(x, y, c) = with_gain(input(x, y, c), after - before);
      ++histograms(before, 0, clahe_before);
      ++histograms(after, 0, clahe_after);
    }
  });
}

}  // namespace ks::cpu

#include "core/operations/hog_blocks.h"
#include "core/operations/hog_votes.h"
#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void hog_textbook(const Run& run) {
  const auto& hog = run.parameters.as<HogParameters>();
  const HogBins& bins = run.state<CachedHogBins>().get(hog);
  const Pixels input = run.input.pixels();
  const auto cells = run.outputs[hog_cells].view<float>();
  const auto descriptor = run.outputs[hog_descriptor].view<float>();

  for_each_row({.pass = "vote", .count = cells.height, .height = hog.cell, .halo = 1}, run, [&](int row) {
    for (int column = 0; column < cells.width; ++column)
      fill_cell(bins, hog.cell, input, column, row, &cells(column, row));
  });
  for_each_row({.pass = "normalise", .count = descriptor.height, .height = hog.cell}, run, [&](int y) {
    for (int x = 0; x < descriptor.width; ++x) describe_block(hog, cells.read_only(), descriptor, x, y);
  });
}

}  // namespace ks::cpu

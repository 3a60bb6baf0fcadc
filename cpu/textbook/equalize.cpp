#include "core/operations/equalize.h"

#include <array>
#include <mutex>

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void equalize_textbook(const Run& run) {
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const LevelRows levels = level_rows(run.outputs[1]);

  std::fill_n(levels.counts, grey_levels, 0);
  std::mutex merging;
  for_each_band({"count the levels", input.height}, run.threads, [&](int begin, int end) {
    std::array<std::uint32_t, grey_levels> counts{};
    for (int y = begin; y < end; ++y) {
      for (int x = 0; x < input.width; ++x) ++counts[grey_at(input, x, y)];
    }
    const std::scoped_lock lock(merging);
    for (int level = 0; level < grey_levels; ++level) levels.counts[level] += counts[level];
  });

  fill_equalizing_table(levels.counts, pixel_count(input), levels.table);

  for_each_row({"apply the table", input.height}, run, [=](int y) {
    for (int x = 0; x < input.width; ++x) equalize_pixel(input, levels.table, output, x, y);
  });
}

}  // namespace ks::cpu

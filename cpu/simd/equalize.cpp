#include "core/operations/equalize.h"

#include <array>
#include <cstring>
#include <mutex>

#include "cpu/bands.h"
#include "cpu/kernels.h"
#include "cpu/simd/level_counter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/equalize.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// A byte shuffle reaches 16 entries, so this halves the table by one bit of the level until 16 are left.
template <int entries>
HWY_INLINE hn::Vec<Bytes> look_up(const std::uint8_t* table, hn::Vec<Bytes> levels) {
  const Bytes bytes;
  if constexpr (entries == 16) {
    return hn::TableLookupBytes(hn::LoadDup128(bytes, table), hn::And(levels, hn::Set(bytes, 15)));
  } else {
    constexpr int half = entries / 2;
    return hn::IfThenElse(hn::TestBit(levels, hn::Set(bytes, half)), look_up<half>(table + half, levels),
                          look_up<half>(table, levels));
  }
}

void map_grey_row(const std::uint8_t* HWY_RESTRICT table, const std::uint8_t* input,
                  std::uint8_t* HWY_RESTRICT output, int width) {
  const Bytes bytes;
  for (int x = 0; x < width; x += lanes(bytes)) {
    hn::Store(look_up<grey_levels>(table, hn::Load(bytes, input + x)), bytes, output + x);
  }
}

void map_colour_row(const std::uint8_t* HWY_RESTRICT table, const std::uint8_t* input,
                    const std::uint8_t* grey, std::uint8_t* HWY_RESTRICT output, int width) {
  const Bytes bytes;
  for (std::ptrdiff_t x = 0; x < width; x += lanes(bytes)) {
    const auto before = hn::Load(bytes, grey + x);
    store_with_gain(input + 3 * x, before, look_up<grey_levels>(table, before), output + 3 * x);
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(map_grey_row);
HWY_EXPORT(map_colour_row);

void equalize_simd(const Run& run) {
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const LevelRows levels = level_rows(run.outputs[1]);
  const bool colour = input.channels == 3;
  const Buffer grey_buffer = colour ? run.scratch.take({input.width, input.height}) : run.input;
  const MutablePixels grey = grey_buffer.mutable_pixels();

  std::fill_n(levels.counts, grey_levels, 0);
  std::mutex merging;
  for_each_band({"count the levels", input.height}, run.threads, [&](int begin, int end) {
    LevelCounter counter;
    for (int y = begin; y < end; ++y) {
      if (colour) grey_row(input.row(y), grey.row(y), input.width);
      counter.count(grey.row(y), input.width);
    }
    const std::scoped_lock lock(merging);
    counter.add_to(levels.counts);
  });

  fill_equalizing_table(levels.counts, pixel_count(input), levels.table);
  std::array<std::uint8_t, grey_levels> table{};
  for (int level = 0; level < grey_levels; ++level)
    table[level] = static_cast<std::uint8_t>(levels.table[level]);

  for_each_row({"apply the table", input.height}, run, [&](int y) {
    if (colour) {
      HWY_DYNAMIC_DISPATCH(map_colour_row)(table.data(), input.row(y), grey.row(y), output.row(y),
                                           input.width);
    } else {
      HWY_DYNAMIC_DISPATCH(map_grey_row)(table.data(), input.row(y), output.row(y), input.width);
    }
  });
}

}  // namespace ks::cpu
#endif

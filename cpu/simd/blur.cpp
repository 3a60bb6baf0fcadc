#include "core/operations/blur.h"

#include <algorithm>

#include "cpu/bands.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/blur.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// Each output row is made in two passes over one row of 16-bit column sums, which stays in the L1 cache.
// That row has this many values of room on each side, for the mirrored pixels and a vector's overhang.
constexpr int row_margin = 192;

using RowPointers = std::array<const std::uint8_t*, BlurTaps::max_size>;

// The binomial kernels of 3 and 5 taps, whose sums fit 16 bits to the end and need no multiplications.
template <int radius, class Read>
HWY_INLINE hn::Vec<Shorts> binomial_sum(const Read& read) {
  const auto centre = read(0);
  const auto beside = hn::Add(read(-1), read(1));
  if constexpr (radius == 1) {
    return hn::Add(beside, hn::Add(centre, centre));
  } else {
    return hn::Add(hn::Add(hn::Add(read(-2), read(2)), hn::Add(centre, centre)),
                   hn::ShiftLeft<2>(hn::Add(beside, centre)));
  }
}

template <int radius>
void binomial_row(const RowPointers& window, Pixels input, std::int16_t* sums, std::uint8_t* output) {
  const Shorts shorts;
  const int count = input.row_values();
  const std::ptrdiff_t channels = input.channels;
  std::array<const std::uint8_t*, 2 * radius + 1> rows{};
  std::copy_n(window.begin(), rows.size(), rows.begin());
  for (int i = 0; i < count; i += lanes(shorts)) {
    const auto down = [&](int k) HWY_ATTR { return load_widened(shorts, rows[radius + k] + i); };
    hn::Store(binomial_sum<radius>(down), shorts, sums + i);
  }
  mirror_ends(sums, input.width, channels, radius);
  constexpr int shift = 4 * radius;
  for (int i = 0; i < count; i += lanes(shorts)) {
    const auto across = [&](int k) HWY_ATTR { return hn::LoadU(shorts, sums + i + k * channels); };
    const auto sum = hn::Add(binomial_sum<radius>(across), hn::Set(shorts, 1 << (shift - 1)));
    store_narrowed(hn::BitCast(shorts, hn::ShiftRight<shift>(hn::BitCast(UnsignedShorts(), sum))),
                   output + i);
  }
}

// The taps, laid out for broadcasting from memory.
struct PackedTaps {
  int radius = 0;
  std::array<std::int32_t, BlurTaps::max_size / 2 + 1> doubled{};  // tap k, twice
  std::array<std::int32_t, BlurTaps::max_size / 2 + 1> pairs{};    // taps 2j and 2j + 1, from the left
};

PackedTaps pack(const BlurTaps& taps) {
  PackedTaps packed{.radius = taps.radius};
  for (int k = 0; k <= taps.radius; ++k) {
    packed.doubled.at(k) = pack_pair(taps.at(k), taps.at(k));
    packed.pairs.at(k) = pack_pair(taps.at(2 * k - taps.radius), taps.at_or_zero(2 * k + 1 - taps.radius));
  }
  return packed;
}

// Stores each sum less 32768, because the next pass multiplies signed values.
void sum_columns(const PackedTaps& taps, const RowPointers& rows, int count, std::int16_t* sums) {
  const Shorts shorts;
  const int step = lanes(shorts);
  const int radius = taps.radius;
  const auto bias = hn::Set(shorts, INT16_MIN);
  for (int i = 0; i < count; i += 2 * step) {
    const auto centre = repeat_pair(taps.doubled[0]);
    auto first = hn::Add(bias, hn::Mul(centre, load_widened(shorts, rows[radius] + i)));
    auto second = hn::Add(bias, hn::Mul(centre, load_widened(shorts, rows[radius] + i + step)));
    for (int k = 1; k <= radius; ++k) {
      const auto weight = repeat_pair(taps.doubled[k]);
      const std::uint8_t* above = rows[radius - k] + i;
      const std::uint8_t* below = rows[radius + k] + i;
      first =
          hn::Add(first, hn::Mul(weight, hn::Add(load_widened(shorts, above), load_widened(shorts, below))));
      second = hn::Add(second, hn::Mul(weight, hn::Add(load_widened(shorts, above + step),
                                                       load_widened(shorts, below + step))));
    }
    hn::Store(first, shorts, sums + i);
    hn::Store(second, shorts, sums + i + step);
  }
}

// Every other value, each paired with the same channel of the next pixel.
template <int channels>
HWY_INLINE hn::Vec<Shorts> load_neighbours(const std::int16_t* sums) {
  const auto own = hn::LoadU(Shorts(), sums);
  if constexpr (channels == 1) {
    return own;
  } else {
    return hn::OddEven(hn::LoadU(Shorts(), sums + channels - 1), own);
  }
}

template <int channels>
void sum_row(const PackedTaps& taps, const std::int16_t* sums, int count, std::uint8_t* output) {
  const Shorts shorts;
  const int radius = taps.radius;
  const auto start = hn::Set(Ints(), 256 * 32768 + 32768);  // takes back the bias, and rounds
  for (int i = 0; i < count; i += lanes(shorts)) {
    auto even = start;
    auto odd = start;
    const std::int16_t* next = sums + i - std::ptrdiff_t{radius} * channels;
    for (int j = 0; j <= radius; ++j, next += std::ptrdiff_t{2} * channels) {
      const auto weights = repeat_pair(taps.pairs[j]);
      even = hn::Add(even, pair_products(load_neighbours<channels>(next), weights));
      odd = hn::Add(odd, pair_products(load_neighbours<channels>(next + 1), weights));
    }
    store_narrowed(hn::OddEven(hn::BitCast(shorts, odd), hn::BitCast(shorts, hn::ShiftRight<16>(even))),
                   output + i);
  }
}

void blur_band(const BlurTaps& taps, Pixels input, MutablePixels output, int begin, int end,
               std::int16_t* scratch) {
  std::int16_t* sums = scratch + row_margin;
  const PackedTaps packed = pack(taps);
  RowPointers rows{};
  for (int y = begin; y < end; ++y) {
    for (int k = -taps.radius; k <= taps.radius; ++k)
      rows[k + taps.radius] = input.row(mirror(y + k, input.height));
    if (taps.radius == 1 && taps.at(1) == 64) {
      binomial_row<1>(rows, input, sums, output.row(y));
    } else if (taps.radius == 2 && taps.at(1) == 64 && taps.at(2) == 16) {
      binomial_row<2>(rows, input, sums, output.row(y));
    } else {
      sum_columns(packed, rows, input.row_values(), sums);
      mirror_ends(sums, input.width, input.channels, taps.radius);
      (input.channels == 1 ? sum_row<1> : sum_row<3>)(packed, sums, input.row_values(), output.row(y));
    }
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(blur_band);

void blur_simd(const Run& run) {
  const BlurTaps taps = trimmed(blur_taps(run.parameters.as<BlurParameters>()));
  const Pixels input = run.input.pixels();
  for_each_band({.pass = "blur both ways", .count = input.height, .halo = taps.radius}, run.threads,
                [&](int begin, int end) {
                  const Buffer sums = run.scratch.take(
                      {input.row_values() + 2 * HWY_STATIC_DISPATCH(row_margin), 1, 1, ValueType::u16});
                  HWY_DYNAMIC_DISPATCH(blur_band)(taps, input, run.outputs[0].mutable_pixels(), begin, end,
                                                  sums.view<std::int16_t>().data);
                });
}

}  // namespace ks::cpu
#endif

// Each row of the picture is interleaved with the next, as pairs of 16-bit values. One multiply-add then
// takes two weights, one above the other, for a whole vector of values, in grey or RGB alike.

#include <algorithm>
#include <vector>

#include "core/operations/convolve_narrow.h"
#include "cpu/bands.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/convolve.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

constexpr int digit_bits = 16;
constexpr int vectors_at_once = 4;
// A row of pairs has this many values of room on each side, for the mirrored pixels and a vector's overhang.
constexpr int pair_margin = 96;

// Two weights that are not both 0.
struct Term {
  int row;    // of the upper one, counted from the kernel's top
  int shift;  // values to the right
  std::int32_t weights;
  const std::int32_t* pairs = nullptr;  // for the row that is being made
};

std::vector<Term> terms_of(const NarrowConvolution& narrow, int place, int channels) {
  const Convolution& kernel = narrow.kernel;
  std::vector<Term> terms;
  for (int dx = -kernel.radius_x; dx <= kernel.radius_x; ++dx) {
    for (int dy = -kernel.radius_y; dy <= kernel.radius_y; ++dy) {
      const int upper = narrow.digit(dx, dy, digit_bits, place);
      if (upper == 0) continue;
      terms.push_back({dy + kernel.radius_y, dx * channels,
                       pack_pair(upper & 0xFFFF, narrow.digit(dx, dy + 1, digit_bits, place))});
      ++dy;
    }
  }
  return terms;
}

void pair_rows(Pixels input, int y, int radius, std::int32_t* pairs) {
  const Ints ints;
  const std::uint8_t* upper = input.row(mirror(y, input.height));
  const std::uint8_t* lower = input.row(mirror(y + 1, input.height));
  const int count = input.row_values();
  for (int i = 0; i < count; i += lanes(ints))
    hn::Store(hn::Or(load_widened(ints, upper + i), hn::ShiftLeft<16>(load_widened(ints, lower + i))), ints,
              pairs + i);
  mirror_ends(pairs, input.width, input.channels, radius);
}

struct Sums {
  hn::Vec<Ints> first, second, third, fourth;
};

HWY_INLINE void add_terms(const std::vector<Term>& terms, int i, Sums& sums) {
  const std::ptrdiff_t step = lanes(Ints());
  for (const Term& term : terms) {
    const auto weights = repeat_pair(term.weights);
    const auto products = [&](int vector) HWY_ATTR {
      return pair_products(hn::BitCast(Shorts(), hn::LoadU(Ints(), term.pairs + i + vector * step)), weights);
    };
    sums = {hn::Add(sums.first, products(0)), hn::Add(sums.second, products(1)),
            hn::Add(sums.third, products(2)), hn::Add(sums.fourth, products(3))};
  }
}

// Both give whole levels that are not yet kept within 0 to 255.
HWY_INLINE hn::Vec<Ints> rounded(hn::Vec<Ints> sums, FloatRounding rounding) {
  const Floats floats;
  const auto scaled = hn::Mul(hn::ConvertTo(floats, sums), hn::Set(floats, rounding.scale));
  return hn::ConvertTo(Ints(), hn::Add(scaled, hn::Set(floats, rounding.bias)));
}

HWY_INLINE hn::Vec<Ints> rounded(hn::Vec<Ints> sums, Rounding rounding) {
  const hn::Repartition<double, Bytes> doubles;
  const hn::Half<Ints> half;
  const auto levels = [&](hn::Vec<hn::Half<Ints>> part) HWY_ATTR {
    const auto scaled = hn::Mul(hn::PromoteTo(doubles, part), hn::Set(doubles, rounding.scale));
    return hn::DemoteTo(half, hn::Add(scaled, hn::Set(doubles, rounding.bias)));
  };
  return hn::Combine(Ints(), levels(hn::UpperHalf(half, sums)), levels(hn::LowerHalf(half, sums)));
}

template <class Round>
void sum_row(const std::vector<Term>& high, const std::vector<Term>& low, Round rounding, int count,
             std::uint8_t* output) {
  const hn::Rebind<std::uint8_t, Ints> bytes;
  const std::ptrdiff_t step = lanes(Ints());
  for (int i = 0; i < count; i += vectors_at_once * lanes(Ints())) {
    const auto zero = hn::Zero(Ints());
    Sums sums{zero, zero, zero, zero};
    if (!high.empty()) {
      add_terms(high, i, sums);
      sums = {hn::ShiftLeft<digit_bits>(sums.first), hn::ShiftLeft<digit_bits>(sums.second),
              hn::ShiftLeft<digit_bits>(sums.third), hn::ShiftLeft<digit_bits>(sums.fourth)};
    }
    add_terms(low, i, sums);
    const auto store = [&](hn::Vec<Ints> sum, int vector) HWY_ATTR {
      const auto levels = hn::Min(rounded(sum, rounding), hn::Set(Ints(), 255));
      hn::StoreU(hn::DemoteTo(bytes, levels), bytes, output + i + vector * step);
    };
    store(sums.first, 0);
    store(sums.second, 1);
    store(sums.third, 2);
    store(sums.fourth, 3);
  }
}

// `ring` has a row for each row of the kernel. Each output row brings one new row of pairs into it.
void convolve_band(const NarrowConvolution& narrow, Pixels input, MutablePixels output, int begin, int end,
                   View<std::int32_t> ring) {
  const Convolution& kernel = narrow.kernel;
  std::vector<Term> high = terms_of(narrow, 1, input.channels);
  std::vector<Term> low = terms_of(narrow, 0, input.channels);
  const auto pairs_at = [&](int y, int row) { return ring.row((y + row) % ring.height) + pair_margin; };
  for (int y = begin; y < end; ++y) {
    for (int row = y == begin ? 0 : ring.height - 1; row < ring.height; ++row)
      pair_rows(input, y + row - kernel.radius_y, kernel.radius_x, pairs_at(y, row));
    for (std::vector<Term>* terms : {&high, &low}) {
      for (Term& term : *terms) term.pairs = pairs_at(y, term.row) + term.shift;
    }
    if (narrow.float_rounding) {
      sum_row(high, low, *narrow.float_rounding, input.row_values(), output.row(y));
    } else {
      sum_row(high, low, kernel.rounding, input.row_values(), output.row(y));
    }
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(convolve_band);

void convolve_simd(const Run& run) {
  const NarrowConvolution& narrow = run.state<NarrowConvolutionCache>().of(run.parameters);
  if (!narrow.fits_32_bits) {
    convolve_textbook(run);
    return;
  }
  const Pixels input = run.input.pixels();
  const int radius = narrow.kernel.radius_y;
  for_each_band({.pass = "sum the neighbours", .count = input.height, .halo = radius}, run.threads,
                [&](int begin, int end) {
                  const Buffer ring =
                      run.scratch.take({input.row_values() + 2 * HWY_STATIC_DISPATCH(pair_margin),
                                        2 * radius + 1, 1, ValueType::u32});
                  HWY_DYNAMIC_DISPATCH(convolve_band)(narrow, input, run.outputs[0].mutable_pixels(), begin,
                                                      end, ring.view<std::int32_t>());
                });
}

}  // namespace ks::cpu
#endif

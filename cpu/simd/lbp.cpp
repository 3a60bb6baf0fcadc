#include "core/operations/lbp.h"

#include <algorithm>

#include "cpu/bands.h"
#include "cpu/kernels.h"
#include "cpu/simd/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/lbp.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// Rows are widened to 16 bits once. A load then holds every other pixel paired with its right neighbour,
// which one multiply-add interpolates. So even and odd pixels are computed in separate vectors.

using Codes = hn::Vec<UnsignedInts>;

// A sample, for the pixels of one row.
struct RowSample {
  const std::int16_t* top;
  const std::int16_t* bottom;
  std::int32_t across;  // the weights of the left and the right pixel
  std::int32_t top_share;
  std::int32_t bottom_share;
  bool on_pixel;
};

HWY_INLINE hn::Vec<Ints> load_alternate(const std::int16_t* pixels) {
  return hn::And(hn::BitCast(Ints(), hn::LoadU(Shorts(), pixels)), hn::Set(Ints(), 0xFFFF));
}

// All ones where the sample is below the centre.
HWY_INLINE hn::Vec<Ints> is_darker(const RowSample& sample, int x, hn::Vec<Ints> centre) {
  const Ints ints;
  if (sample.on_pixel) return hn::BroadcastSignBit(hn::Sub(load_alternate(sample.top + x), centre));
  const auto across = repeat_pair(sample.across);
  const auto top = pair_products(hn::LoadU(Shorts(), sample.top + x), across);
  const auto bottom = pair_products(hn::LoadU(Shorts(), sample.bottom + x), across);
  const auto value = hn::Add(hn::Mul(top, hn::Set(ints, sample.top_share)),
                             hn::Mul(bottom, hn::Set(ints, sample.bottom_share)));
  static_assert(lbp_unit * lbp_unit == 1 << 22);
  return hn::BroadcastSignBit(hn::Sub(value, hn::ShiftLeft<22>(centre)));
}

HWY_INLINE Codes all(int value) {
  return hn::Set(UnsignedInts(), static_cast<std::uint32_t>(value));
}

HWY_INLINE Codes turn(Codes patterns, int count) {
  return hn::And(hn::Or(hn::ShiftLeft<1>(patterns), hn::ShiftRightSame(patterns, count - 1)),
                 hn::Set(UnsignedInts(), all_bits(count)));
}

// The vector form of lbp_code.
HWY_INLINE Codes map_patterns(Codes patterns, int count, LbpMapping mapping) {
  if (mapping == LbpMapping::raw) return patterns;
  if (mapping == LbpMapping::ror) {
    Codes smallest = patterns;
    for (int i = 1; i < count; ++i) {
      patterns = turn(patterns, count);
      smallest = hn::Min(smallest, patterns);
    }
    return smallest;
  }
  const Codes run_starts = hn::AndNot(turn(patterns, count), patterns);
  const Codes below_start = hn::Sub(run_starts, all(1));
  const auto uniform = hn::Eq(hn::And(run_starts, below_start), all(0));
  const Codes ones = hn::PopulationCount(patterns);
  if (mapping == LbpMapping::uniform) return hn::IfThenElse(uniform, ones, all(count + 1));

  // With no start, or one at bit 0, the run is not turned.
  const auto is_turned = hn::Ne(hn::ShiftRight<1>(run_starts), all(0));
  const Codes turns = hn::IfThenElseZero(is_turned, hn::Sub(all(count), hn::PopulationCount(below_start)));
  const Codes code = hn::Add(hn::Mul(hn::Sub(ones, all(1)), all(count)), hn::Add(turns, all(1)));
  return hn::IfThenElse(uniform, hn::IfThenZeroElse(hn::Eq(ones, all(0)), code),
                        all(count * (count - 1) + 2));
}

template <class Code>
HWY_INLINE void store_codes(Codes even, Codes odd, Code* codes) {
  if constexpr (sizeof(Code) == 4) {
    hn::StoreInterleaved2(even, odd, UnsignedInts(), codes);
  } else if constexpr (sizeof(Code) == 2) {
    hn::StoreU(hn::BitCast(UnsignedShorts(), hn::Or(even, hn::ShiftLeft<16>(odd))), UnsignedShorts(), codes);
  } else {
    store_narrowed(hn::BitCast(Shorts(), hn::Or(even, hn::ShiftLeft<16>(odd))), codes);
  }
}

// `window` holds row y of the picture in its row y % window.height.
template <class Code>
void lbp_row(const LbpRing& ring, View<std::int16_t> window, int y, Code* codes) {
  const int count = ring.count;
  const LbpMapping mapping = ring.mapping;
  const auto row = [&](int dy) { return window.row((y + dy) % window.height); };
  std::array<RowSample, LbpRing::max_samples> samples{};
  for (int i = 0; i < count; ++i) {
    const LbpSample& sample = ring.samples[i];
    samples[i] = {row(sample.top) + sample.left,
                  row(sample.bottom) + sample.left,
                  pack_pair(lbp_unit - sample.right_share, sample.right_share),
                  lbp_unit - sample.bottom_share,
                  sample.bottom_share,
                  sample.right_share == 0 && sample.bottom_share == 0};
  }
  const std::int16_t* centres = row(0);
  const Codes every_bit = hn::Set(UnsignedInts(), all_bits(count));
  for (int x = 0; x < window.width; x += lanes(Shorts())) {
    const auto even_centre = load_alternate(centres + x);
    const auto odd_centre = load_alternate(centres + x + 1);
    auto even = hn::Zero(Ints());
    auto odd = hn::Zero(Ints());
    for (int i = count - 1; i >= 0; --i) {
      even = hn::Sub(hn::Add(even, even), is_darker(samples[i], x, even_centre));
      odd = hn::Sub(hn::Add(odd, odd), is_darker(samples[i], x + 1, odd_centre));
    }
    store_codes(map_patterns(hn::Xor(hn::BitCast(UnsignedInts(), even), every_bit), count, mapping),
                map_patterns(hn::Xor(hn::BitCast(UnsignedInts(), odd), every_bit), count, mapping),
                codes + x);
  }
  std::fill_n(codes, ring.margin, 0);
  std::fill_n(codes + window.width - ring.margin, ring.margin, 0);
}

void widen_row(const std::uint8_t* pixels, int width, std::int16_t* wide) {
  for (int x = 0; x < width; x += lanes(Shorts()))
    hn::Store(load_widened(Shorts(), pixels + x), Shorts(), wide + x);
}

void lbp_band(const LbpRing& ring, Pixels input, const Buffer& output, int begin, int end,
              View<std::int16_t> window) {
  int next_row = std::max(0, begin - ring.margin);
  with_label_view(output, [&](auto codes) {
    for (int y = begin; y < end; ++y) {
      if (!ring.fits(ring.margin, y, input.width, input.height)) {
        std::fill_n(codes.row(y), input.width, 0);
        continue;
      }
      for (; next_row <= y + ring.margin; ++next_row) {
        widen_row(input.row(next_row), input.width, window.row(next_row % window.height));
      }
      lbp_row(ring, window, y, codes.row(y));
    }
  });
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(lbp_band);

void lbp_codes(const LbpParameters& lbp, Pixels input, const Buffer& codes, int threads,
               BufferPool& scratch) {
  const LbpRing ring = lbp_ring(lbp);
  for_each_band({.pass = "compare the ring", .count = input.height, .halo = ring.margin}, threads,
                [&](int begin, int end) {
                  const Buffer window = scratch.take({input.width, 2 * ring.margin + 1, 1, ValueType::u16});
                  HWY_DYNAMIC_DISPATCH(lbp_band)(ring, input, codes, begin, end, window.view<std::int16_t>());
                });
}

void lbp_simd(const Run& run) {
  lbp_codes(run.parameters.as<LbpParameters>(), run.input.pixels(), run.outputs[0], run.threads, run.scratch);
}

}  // namespace ks::cpu
#endif

// Highway compiles this once for each instruction set, hence the guard that toggles.
#if defined(KS_CPU_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KS_CPU_SIMD_LANES_INL_H
#undef KS_CPU_SIMD_LANES_INL_H
#else
#define KS_CPU_SIMD_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "core/image/pixel_formulas.h"

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A Buffer's rows are padded for vectors of up to 64 bytes.
using Bytes = hn::CappedTag<std::uint8_t, 64>;
using Shorts = hn::Repartition<std::int16_t, Bytes>;
using UnsignedShorts = hn::Repartition<std::uint16_t, Bytes>;
using Ints = hn::Repartition<std::int32_t, Bytes>;
using UnsignedInts = hn::Repartition<std::uint32_t, Bytes>;
using Floats = hn::Repartition<float, Bytes>;

template <class Tag>
HWY_INLINE int lanes(Tag tag) {
  return static_cast<int>(hn::Lanes(tag));
}

// Loads one byte into each lane.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_widened(Tag tag, const std::uint8_t* bytes) {
  return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), bytes));
}

// Stores each lane as a byte, clamped to 0..255.
HWY_INLINE void store_narrowed(hn::Vec<Shorts> values, std::uint8_t* bytes) {
  const hn::Rebind<std::uint8_t, Shorts> narrow;
  hn::StoreU(hn::DemoteTo(narrow, values), narrow, bytes);
}

// Each channel of a vector of RGB pixels gains `after - before`, clamped to 0..255.
HWY_INLINE void store_with_gain(const std::uint8_t* rgb, hn::Vec<Bytes> before, hn::Vec<Bytes> after,
                                std::uint8_t* output) {
  const auto shifted = [&](hn::Vec<Bytes> channel) HWY_ATTR {
    return hn::SaturatedSub(hn::SaturatedAdd(channel, hn::SaturatedSub(after, before)),
                            hn::SaturatedSub(before, after));
  };
  hn::Vec<Bytes> red;
  hn::Vec<Bytes> green;
  hn::Vec<Bytes> blue;
  hn::LoadInterleaved3(Bytes(), rgb, red, green, blue);
  hn::StoreInterleaved3(shifted(red), shifted(green), shifted(blue), Bytes(), output);
}

// Fills `radius` pixels of room before and after a row with their mirror images.
template <class Value>
void mirror_ends(Value* row, int width, std::ptrdiff_t channels, int radius) {
  for (int k = 1; k <= radius; ++k) {
    std::copy_n(row + mirror(-k, width) * channels, channels, row - k * channels);
    std::copy_n(row + mirror(width - 1 + k, width) * channels, channels, row + (width - 1 + k) * channels);
  }
}

// Lane i is a[2i] * b[2i] + a[2i+1] * b[2i+1].
HWY_INLINE hn::Vec<Ints> pair_products(hn::Vec<Shorts> a, hn::Vec<Shorts> b) {
  auto second = hn::Zero(Ints());
  const auto first = hn::ReorderWidenMulAccumulate(Ints(), a, b, hn::Zero(Ints()), second);
  return hn::RearrangeToOddPlusEven(first, second);
}

constexpr std::int32_t pack_pair(int even, int odd) {
  return even | (odd << 16);
}

HWY_INLINE hn::Vec<Shorts> repeat_pair(std::int32_t pair) {
  return hn::BitCast(Shorts(), hn::Set(Ints(), pair));
}

}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

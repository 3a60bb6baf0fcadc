#include "core/image/pixel_formulas.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/grey.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// The grey of the pixels that are byte `byte` of each 32-bit lane, in that byte.
template <int byte>
HWY_INLINE hn::Vec<Ints> grey_in_byte(hn::Vec<Bytes> red, hn::Vec<Bytes> green, hn::Vec<Bytes> blue) {
  const Ints ints;
  const auto mask = hn::Set(ints, 255);
  const auto r = hn::And(hn::ShiftRight<8 * byte>(hn::BitCast(ints, red)), mask);
  const auto g = hn::And(hn::ShiftRight<8 * byte>(hn::BitCast(ints, green)), mask);
  const auto b = hn::And(hn::ShiftRight<8 * byte>(hn::BitCast(ints, blue)), mask);
  const auto red_and_green = hn::BitCast(Shorts(), hn::Or(r, hn::ShiftLeft<16>(g)));
  const auto sum = hn::Add(pair_products(red_and_green, repeat_pair(pack_pair(grey_red, grey_green))),
                           pair_products(hn::BitCast(Shorts(), b), repeat_pair(grey_blue)));
  return hn::ShiftLeft<8 * byte>(hn::ShiftRight<15>(hn::Add(sum, hn::Set(ints, 16384))));
}

void convert_row(const std::uint8_t* rgb, std::uint8_t* grey, int width) {
  const Bytes bytes;
  for (std::ptrdiff_t x = 0; x < width; x += lanes(bytes)) {
    hn::Vec<Bytes> r;
    hn::Vec<Bytes> g;
    hn::Vec<Bytes> b;
    hn::LoadInterleaved3(bytes, rgb + 3 * x, r, g, b);
    const auto low = hn::Or(grey_in_byte<0>(r, g, b), grey_in_byte<1>(r, g, b));
    hn::StoreU(hn::BitCast(bytes, hn::Or3(low, grey_in_byte<2>(r, g, b), grey_in_byte<3>(r, g, b))), bytes,
               grey + x);
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(convert_row);

void grey_row(const std::uint8_t* rgb, std::uint8_t* grey, int width) {
  HWY_DYNAMIC_DISPATCH(convert_row)(rgb, grey, width);
}

}  // namespace ks::cpu
#endif

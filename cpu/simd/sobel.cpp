#include "core/operations/sobel.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/sobel.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// `gradients` holds the two parts of each, side by side.
HWY_INLINE hn::Vec<Ints> levels_of(hn::Vec<Ints> gradients, hn::Vec<Floats> gain) {
  const Floats floats;
  const auto parts = hn::BitCast(Shorts(), gradients);
  const auto length = hn::Round(hn::Sqrt(hn::ConvertTo(floats, pair_products(parts, parts))));
  // A scaled length is a whole number of hundredths, so a little more than a half rounds it rightly.
  const auto level = hn::MulAdd(length, gain, hn::Set(floats, 0.505F));
  return hn::ConvertTo(Ints(), hn::Min(level, hn::Set(floats, 255)));
}

void sobel_row(SobelParameters sobel, Pixels input, int y, std::uint8_t* output) {
  const Shorts shorts;
  const Ints ints;
  const std::uint8_t* above = input.row(mirror(y - 1, input.height));
  const std::uint8_t* row = input.row(y);
  const std::uint8_t* below = input.row(mirror(y + 1, input.height));
  const auto takes_across = hn::Set(shorts, sobel.part != SobelPart::down ? -1 : 0);
  const auto takes_down = hn::Set(shorts, sobel.part != SobelPart::across ? -1 : 0);
  const auto gain = hn::Set(Floats(), static_cast<float>(sobel.gain) / 100);
  const auto low_half = hn::Set(ints, 0xFFFF);
  for (int x = 0; x < input.width; x += lanes(shorts)) {
    const auto difference = [&](const std::uint8_t* from, const std::uint8_t* to) HWY_ATTR {
      return hn::Sub(load_widened(shorts, to + x), load_widened(shorts, from + x));
    };
    const auto falling = difference(above - 1, below + 1);
    const auto rising = difference(below - 1, above + 1);
    const auto across = hn::BitCast(
        ints, hn::And(takes_across,
                      hn::Add(hn::Add(falling, rising), hn::ShiftLeft<1>(difference(row - 1, row + 1)))));
    const auto down = hn::BitCast(
        ints,
        hn::And(takes_down, hn::Add(hn::Sub(falling, rising), hn::ShiftLeft<1>(difference(above, below)))));
    const auto even = levels_of(hn::Or(hn::And(across, low_half), hn::ShiftLeft<16>(down)), gain);
    const auto odd =
        levels_of(hn::Or(hn::And(hn::ShiftRight<16>(across), low_half), hn::AndNot(low_half, down)), gain);
    store_narrowed(hn::BitCast(shorts, hn::Or(even, hn::ShiftLeft<16>(odd))), output + x);
  }
  for (const int x : {0, input.width - 1}) output[x] = sobel_at(sobel, input, x, y);
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(sobel_row);

void sobel_simd(const Run& run) {
  const auto sobel = run.parameters.as<SobelParameters>();
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  for_each_row({.pass = "take the gradient", .count = input.height, .halo = 1}, run,
               [&](int y) { HWY_DYNAMIC_DISPATCH(sobel_row)(sobel, input, y, output.row(y)); });
}

}  // namespace ks::cpu
#endif

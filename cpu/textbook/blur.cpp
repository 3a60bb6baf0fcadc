#include "core/operations/blur.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void blur_textbook(const Run& run) {
  const BlurTaps taps = blur_taps(run.parameters.as<BlurParameters>());
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const Buffer between_passes = run.scratch.take({input.width, input.height, input.channels, ValueType::u16});
  const auto across = between_passes.view<std::uint16_t>();

  for_each_row({"blur across", input.height}, run, [=](int y) {
    for (int x = 0; x < input.width; ++x) {
      for (int c = 0; c < input.channels; ++c) across(x, y, c) = blur_across(taps, input, x, y, c);
    }
  });
  for_each_row({.pass = "blur down", .count = input.height, .halo = taps.radius}, run, [=](int y) {
    for (int x = 0; x < input.width; ++x) {
      for (int c = 0; c < input.channels; ++c) output(x, y, c) = blur_down(taps, across.read_only(), x, y, c);
    }
  });
}

}  // namespace ks::cpu

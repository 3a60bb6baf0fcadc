#include "core/operations/sobel.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void sobel_textbook(const Run& run) {
  const auto sobel = run.parameters.as<SobelParameters>();
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  for_each_row({.pass = "take the gradient", .count = input.height, .halo = 1}, run, [=](int y) {
    for (int x = 0; x < input.width; ++x) output(x, y) = sobel_at(sobel, input, x, y);
  });
}

}  // namespace ks::cpu

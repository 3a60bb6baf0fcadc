#include "core/operations/convolve.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void convolve_textbook(const Run& run) {
  const Convolution kernel = convolution_of(run.parameters.as<ConvolveParameters>());
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  for_each_row({.pass = "sum the neighbours", .count = input.height, .halo = kernel.radius_y}, run,
               [&](int y) {
                 for (int x = 0; x < input.width; ++x) {
                   for (int c = 0; c < input.channels; ++c)
                     output(x, y, c) = convolved_at(kernel, input, x, y, c);
                 }
               });
}

}  // namespace ks::cpu

#include "core/operations/noise.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void noise_textbook(const Run& run) {
  const Noise noise = noise_of(run.parameters.as<NoiseParameters>());
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  for_each_row({"add noise", input.height}, run, [=](int y) {
    for (int x = 0; x < input.width; ++x) {
      for (int c = 0; c < input.channels; ++c) output(x, y, c) = noisy_at(noise, input, x, y, c);
    }
  });
}

}  // namespace ks::cpu

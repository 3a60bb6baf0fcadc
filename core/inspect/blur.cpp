#include "core/operations/blur.h"
#include "core/inspect/explainers.h"

namespace ks {

Explanation explain_blur(const Parameters& parameters, Pixels input, const Survey& /*survey*/,
                         const Probe& probe) {
  const BlurTaps taps = blur_taps(parameters.as<BlurParameters>());
  const int radius = taps.radius;
  WeightedSum blur{.probe = probe, .channels = input.channels};
  blur.mirrored = !input.contains(probe.x - radius, probe.y - radius) ||
                  !input.contains(probe.x + radius, probe.y + radius);
  for (int dy = -radius; dy <= radius; ++dy) {
    const int y = mirror(probe.y + dy, input.height);
    blur.taps.push_back(taps.at(dy));
    for (int dx = -radius; dx <= radius; ++dx)
      blur.values.push_back(input(mirror(probe.x + dx, input.width), y, probe.channel));
  }
  blur.sum = weighted_sum(taps, [&](int k) {
    return blur_across(taps, input, probe.x, mirror(probe.y + k, input.height), probe.channel);
  });
  blur.result = round_blurred(blur.sum);
  return blur;
}

}  // namespace ks

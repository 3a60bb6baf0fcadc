#include <fmt/core.h>

#include <numeric>

#include "core/inspect/explainers.h"
#include "core/operations/convolve.h"
#include "core/operations/sobel.h"

namespace ks {
namespace {

StencilSums neighbourhood_of(Pixels input, const Probe& probe, Size size) {
  const int left = probe.x - size.width / 2;
  const int top = probe.y - size.height / 2;
  StencilSums sums{.probe = probe, .channels = input.channels, .values = {size}};
  sums.mirrored = !input.contains(left, top) || !input.contains(left + size.width - 1, top + size.height - 1);
  for (int y = top; y < top + size.height; ++y) {
    for (int x = left; x < left + size.width; ++x)
      sums.values.values.push_back(input(mirror(x, input.width), mirror(y, input.height), probe.channel));
  }
  return sums;
}

double add_sum(StencilSums& sums, std::string name, const Matrix& weights) {
  const double total =
      std::inner_product(weights.values.begin(), weights.values.end(), sums.values.values.begin(), 0.0);
  sums.sums.push_back({std::move(name), weights, total});
  return total;
}

}  // namespace

Explanation explain_convolve(const Parameters& parameters, Pixels input, const Survey& /*survey*/,
                             const Probe& probe) {
  const auto& convolve = parameters.as<ConvolveParameters>();
  StencilSums sums = neighbourhood_of(input, probe, convolve.weights.size);
  const double divisor = divisor_of(convolve);
  double value = add_sum(sums, "", convolve.weights) / divisor;
  sums.steps.push_back({fmt::format("Divided by {:.6g}", divisor), value});
  value += convolve.offset;
  if (convolve.offset != 0)
    sums.steps.push_back({fmt::format("Plus the offset of {:.6g}", convolve.offset), value});
  sums.unrounded = value;
  sums.result = convolved_at(convolution_of(convolve), input, probe.x, probe.y, probe.channel);
  return sums;
}

Explanation explain_sobel(const Parameters& parameters, Pixels input, const Survey& /*survey*/,
                          const Probe& probe) {
  const auto& sobel = parameters.as<SobelParameters>();
  StencilSums sums = neighbourhood_of(input, probe, {3, 3});
  const double across =
      sobel.part == SobelPart::down ? 0 : add_sum(sums, "across", {{3, 3}, {-1, 0, 1, -2, 0, 2, -1, 0, 1}});
  const double down =
      sobel.part == SobelPart::across ? 0 : add_sum(sums, "down", {{3, 3}, {-1, -2, -1, 0, 0, 0, 1, 2, 1}});
  const double length = std::rint(std::hypot(across, down));
  sums.steps.push_back(
      {sobel.part == SobelPart::magnitude ? "Length of both, rounded" : "Without its sign", length});
  sums.unrounded = length * sobel.gain / 100;
  sums.steps.push_back({fmt::format("Times the gain of {} %", sobel.gain), sums.unrounded});
  sums.result = sobel_at(sobel, input, probe.x, probe.y);
  return sums;
}

}  // namespace ks

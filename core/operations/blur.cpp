#include "core/operations/blur.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/inspect/explainers.h"

namespace ks {
namespace {

int size_of(const BlurParameters& parameters) {
  if (parameters.size != 0) return parameters.size;
  if (parameters.sigma == 0) return 3;
  const int size = static_cast<int>(std::lround(6 * parameters.sigma + 1)) | 1;
  if (size > BlurTaps::max_size) {
    throw UsageError(
        fmt::format("sigma {} needs a kernel of {} px, and the limit is {}; lower sigma or set a size",
                    parameters.sigma, size, BlurTaps::max_size));
  }
  return size;
}

// The taps left of the centre, outermost first.
std::vector<int> outer_taps(int radius, double sigma) {
  if (sigma == 0) {
    const std::vector<std::vector<int>> fixed{{}, {64}, {16, 64}, {8, 28, 56}, {4, 13, 30, 51}};
    if (radius < std::ssize(fixed)) return fixed[radius];
    sigma = 0.15 * (2 * radius + 1) + 0.35;
  }
  const auto gaussian = [&](int offset) { return std::exp(-0.5 * (offset / sigma) * (offset / sigma)); };
  double total = 1;
  for (int offset = 1; offset <= radius; ++offset) total += 2 * gaussian(offset);

  std::vector<int> taps;
  double carried = 0;
  for (int offset = radius; offset > 0; --offset) {
    const double wanted = 256 * gaussian(offset) / total + carried;
    taps.push_back(static_cast<int>(std::lrint(wanted)));
    carried = wanted - taps.back();
  }
  return taps;
}

void check_blur(const Parameters& parameters) {
  size_of(parameters.as<BlurParameters>());
}

ResultKind blur_kind(const Parameters& parameters) {
  const BlurTaps taps = blur_taps(parameters.as<BlurParameters>());
  const int size = 2 * taps.radius + 1;
  return FilteredPixels{{taps.weights.begin(), taps.weights.begin() + size}};
}

}  // namespace

BlurTaps blur_taps(const BlurParameters& parameters) {
  BlurTaps taps{.radius = size_of(parameters) / 2};
  const std::vector<int> outer = outer_taps(taps.radius, parameters.sigma);
  int left_over = 256;
  for (int i = 0; i < taps.radius; ++i) {
    taps.weights.at(i) = taps.weights.at(2 * taps.radius - i) = static_cast<std::uint16_t>(outer[i]);
    left_over -= 2 * outer[i];
  }
  taps.weights.at(taps.radius) = static_cast<std::uint16_t>(left_over);
  return taps;
}

BlurTaps trimmed(const BlurTaps& taps) {
  BlurTaps result{.radius = taps.radius};
  while (taps.at(result.radius) == 0) --result.radius;
  std::copy_n(&taps.weights.at(taps.radius - result.radius), 2 * result.radius + 1, result.weights.begin());
  return result;
}

Operation blur_operation() {
  return {.name = "blur",
          .title = "Blur",
          .summary = "Gaussian blur: each pixel becomes a weighted mean of its neighbours.",
          .fields = {{.name = "size",
                      .initial = member<&BlurParameters::size>(),
                      .label = "Size",
                      .help = "The kernel's width. Auto is 6 sigma + 1, or 3 if sigma is 0.",
                      .unit = "px",
                      .min = 1,
                      .max = BlurTaps::max_size,
                      .odd = true,
                      .when_unset = "auto"},
                     {.name = "sigma",
                      .initial = member<&BlurParameters::sigma>(),
                      .label = "Sigma",
                      .help = "The Gaussian's standard deviation. At 0 it follows the size.",
                      .unit = "px",
                      .max = 1000,
                      .slider_max = 10,
                      .at_zero = "from Size"}},
          .check = check_blur,
          .showcase =
              [](Parameters& parameters, Size input) {
                constexpr int widths_per_sigma = 150;
                const int sigma = std::clamp(std::max(input.width, input.height) / widths_per_sigma, 2, 10);
                parameters.parse("sigma", std::to_string(sigma));
              },
          .result_kind = blur_kind,
          .explain = explain_blur};
}

}  // namespace ks

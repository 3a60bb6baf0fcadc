#include "core/operations/convolve.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/inspect/explainers.h"
#include "core/operations/convolve_narrow.h"

namespace ks {
namespace {

constexpr double largest_weight = 1'000'000;

double total_magnitude(const Matrix& weights) {
  return std::transform_reduce(weights.values.begin(), weights.values.end(), 0.0, std::plus(),
                               [](double weight) { return std::abs(weight); });
}

// The least denominator of a fraction that equals `ratio` but for the rounding of doubles, by continued
// fractions. Nothing if it is above `limit`.
std::optional<std::int64_t> denominator_of(double ratio, double limit) {
  double before = 0;
  double denominator = 1;
  for (double rest = ratio; denominator <= limit;) {
    const double scaled = ratio * denominator;
    if (std::abs(scaled - std::round(scaled)) <= 1e-15 * denominator) return std::llround(denominator);
    rest = 1 / (rest - std::floor(rest));
    before = std::exchange(denominator, std::floor(rest) * denominator + before);
  }
  return std::nullopt;
}

// Into how many units the largest weight must be cut so that all weights are whole; nothing if into more than
// `limit`.
std::optional<double> exact_units(const Matrix& weights, double largest, double limit) {
  std::int64_t units = 1;
  for (const double weight : weights.values) {
    const std::optional<std::int64_t> denominator = denominator_of(std::abs(weight) / largest, limit);
    if (!denominator) return std::nullopt;
    units = std::lcm(units, *denominator);
    if (static_cast<double>(units) > limit) return std::nullopt;
  }
  return static_cast<double>(units);
}

// Whole numbers, short decimals and simple fractions are kept exactly. Other weights are rounded: so that
// sums fit 32 bits if that moves no pixel by more than a hundredth of a level, and otherwise to 44 bits.
double units_in_largest(const Matrix& weights, double largest, double divisor) {
  const double room_for_rounding = Convolution::max_side * Convolution::max_side;
  const double narrow =
      std::floor((max_narrow_total - room_for_rounding) * largest / total_magnitude(weights));
  if (const std::optional<double> exact = exact_units(weights, largest, narrow)) return *exact;
  double error = 0;
  for (const double weight : weights.values)
    error += std::abs(std::round(weight / largest * narrow) / narrow * largest - weight);
  if (255 * error / std::abs(divisor) <= 0.01) return narrow;
  return exact_units(weights, largest, 0x1p31).value_or(std::floor(narrow * 0x1p21));
}

Preset weights_preset(const char* name, const char* rows) {
  return {name, parse_matrix(rows)};
}

}  // namespace

double divisor_of(const ConvolveParameters& parameters) {
  if (parameters.divisor != 0) return parameters.divisor;
  const Matrix& weights = parameters.weights;
  const double sum = std::accumulate(weights.values.begin(), weights.values.end(), 0.0);
  // 0.1 + 0.2 - 0.3 is not quite 0 in doubles.
  return std::abs(sum) <= 1e-13 * total_magnitude(weights) ? 1 : sum;
}

Convolution convolution_of(const ConvolveParameters& parameters) {
  // A result that lies exactly on a half must round up even if the scale, such as a sixth, is not exact.
  constexpr double nudge = 1e-10;
  const Matrix& weights = parameters.weights;
  Convolution kernel{.rounding = {1, parameters.offset + 0.5 + nudge}};
  double largest = 0;
  for (const double weight : weights.values) largest = std::max(largest, std::abs(weight));
  if (largest == 0) return kernel;

  const double divisor = divisor_of(parameters);
  const double units = units_in_largest(weights, largest, divisor);
  // A sum of 1 is then already far beyond white, and the product stays finite.
  kernel.rounding.scale = std::clamp(largest / divisor / units, -1e9, 1e9);
  const Size side = weights.size;
  for (int i = 0; i < side.width * side.height; ++i) {
    const int dx = i % side.width - side.width / 2;
    const int dy = i / side.width - side.height / 2;
    const std::int64_t whole = std::llround(weights.values[i] / largest * units);
    if (whole == 0) continue;
    kernel.weights.at((dy + Convolution::max_side / 2) * Convolution::max_side + dx +
                      Convolution::max_side / 2) = whole;
    kernel.radius_x = std::max(kernel.radius_x, std::abs(dx));
    kernel.radius_y = std::max(kernel.radius_y, std::abs(dy));
  }
  return kernel;
}

Operation convolve_operation() {
  return {
      .name = "convolve",
      .title = "Convolve",
      .summary = "Each pixel becomes a sum of its neighbours, with weights of your own.",
      .fields =
          {{.name = "weights",
            .initial = member<&ConvolveParameters::weights>(),
            .label = "Weights",
            .help = "What each neighbour is multiplied by. The grid lies on the picture as it is written, "
                    "and is not flipped.",
            .min = -largest_weight,
            .max = largest_weight,
            .max_matrix_side = Convolution::max_side,
            .odd = true,
            .presets = {weights_preset("box", "1,1,1;1,1,1;1,1,1"),
                        weights_preset("sharpen", "0,-1,0;-1,5,-1;0,-1,0"),
                        weights_preset("emboss", "-2,-1,0;-1,1,1;0,1,2"),
                        weights_preset("laplacian", "0,1,0;1,-4,1;0,1,0"),
                        weights_preset("edge", "-1,-1,-1;-1,8,-1;-1,-1,-1")}},
           {.name = "divisor",
            .initial = member<&ConvolveParameters::divisor>(),
            .label = "Divisor",
            .help = "The sum is divided by this. Auto is the sum of the weights, or 1 if that is 0.",
            .min = -1e9,
            .max = 1e9,
            .slider_min = 1,
            .slider_max = 64,
            .slider_step = 1,
            .when_unset = "auto"},
           {.name = "offset",
            .initial = member<&ConvolveParameters::offset>(),
            .label = "Offset",
            .help = "Added after dividing. Sums below 0 turn black, so 128 shows both signs of a Laplacian.",
            .unit = "levels",
            .min = -65'536,
            .max = 65'536,
            .slider_min = -255,
            .slider_max = 255,
            .slider_step = 1}},
      .showcase = [](Parameters& parameters, Size /*input*/) { parameters.parse("weights", "emboss"); },
      .result_kind = [](const Parameters& /*parameters*/) { return PlainPixels{}; },
      .explain = explain_convolve};
}

}  // namespace ks

#include "core/operations/noise.h"

#include <cmath>

namespace ks {
namespace {

std::vector<Shape> noise_outputs(const Parameters& /*parameters*/, const Shape& input) {
  return {input};
}

ResultKind noise_kind(const Parameters& /*parameters*/) {
  return PlainPixels{};
}

}  // namespace

Noise noise_of(const NoiseParameters& parameters) {
  const double share = parameters.amount / 100;
  return {parameters.kind, static_cast<std::uint64_t>(parameters.seed), std::llround(share * 255 * 256),
          static_cast<std::uint64_t>(std::llround(share * 0x1p32))};
}

const Operation& noise_operation() {
  static const Operation operation{
      .name = "noise",
      .title = "Noise",
      .summary = "Adds noise, to show how an operation copes with it.",
      .defaults = NoiseParameters{},
      .fields =
          {{.name = "kind",
            .access = access<&NoiseParameters::kind>(),
            .label = "Kind",
            .help =
                "gaussian changes every value a little. salt-and-pepper turns a few pixels white or black.",
            .choices = {"gaussian", "salt-and-pepper"}},
           {.name = "amount",
            .access = access<&NoiseParameters::amount>(),
            .label = "Amount",
            .help = "For gaussian, the standard deviation as a percentage of 255. For salt-and-pepper, the "
                    "percentage of pixels that are hit.",
            .unit = "%",
            .max = 100,
            .slider_max = 50},
           {.name = "seed",
            .access = access<&NoiseParameters::seed>(),
            .label = "Seed",
            .help = "The same seed gives the same noise, in every variant.",
            .max = 999'999'999,
            .slider_max = 100}},
      .auxiliary = true,
      .outputs = noise_outputs,
      .result_kind = noise_kind};
  return operation;
}

}  // namespace ks

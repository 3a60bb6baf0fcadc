#include "core/operations/noise.h"

#include <cmath>

namespace ks {
namespace {

ResultKind noise_kind(const Parameters& /*parameters*/) {
  return PlainPixels{};
}

}  // namespace

Noise noise_of(const NoiseParameters& parameters) {
  const double share = parameters.amount / 100;
  return {parameters.kind, static_cast<std::uint64_t>(parameters.seed), std::llround(share * 255 * 256),
          static_cast<std::uint64_t>(std::llround(share * 0x1p32))};
}

Operation noise_operation() {
  return {
      .name = "noise",
      .title = "Noise",
      .summary = "Adds noise, to show how an operation copes with it.",
      .fields =
          {{.name = "kind",
            .initial = member<&NoiseParameters::kind>(),
            .label = "Kind",
            .help =
                "gaussian changes every value a little. salt-and-pepper turns a few pixels white or black.",
            .choices = {"gaussian", "salt-and-pepper"}},
           {.name = "amount",
            .initial = member<&NoiseParameters::amount>(),
            .label = "Amount",
            .help = "For gaussian, the standard deviation as a percentage of 255. For salt-and-pepper, the "
                    "percentage of pixels that are hit.",
            .unit = "%",
            .max = 100,
            .slider_max = 50},
           {.name = "seed",
            .initial = member<&NoiseParameters::seed>(),
            .label = "Seed",
            .help = "The same seed gives the same noise, in every variant.",
            .max = 999'999'999,
            .slider_max = 100}},
      .auxiliary = true,
      .result_kind = noise_kind};
}

}  // namespace ks

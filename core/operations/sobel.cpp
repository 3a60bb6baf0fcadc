#include "core/operations/sobel.h"

namespace ks {

const Operation& sobel_operation() {
  static const Operation operation{
      .name = "sobel",
      .title = "Sobel",
      .summary = "The Sobel gradient: how fast the grey changes at each pixel.",
      .defaults = SobelParameters{},
      .fields = {{.name = "part",
                  .access = access<&SobelParameters::part>(),
                  .label = "Part",
                  .help = "The gradient's length, or the size of its part along one axis.",
                  .choices = {"magnitude", "across", "down"}},
                 {.name = "gain",
                  .access = access<&SobelParameters::gain>(),
                  .label = "Gain",
                  .help = "Scales the result. At 25, an upright edge from black to white gives white.",
                  .unit = "%",
                  .min = 1,
                  .max = 1000,
                  .slider_max = 400}},
      .needs_grey = true,
      .outputs = [](const Parameters&, const Shape& input) { return std::vector{input}; },
      .result_kind = [](const Parameters&) -> ResultKind { return PlainPixels{}; }};
  return operation;
}

}  // namespace ks

#include "core/operations/sobel.h"

#include "core/inspect/explainers.h"

namespace ks {

Operation sobel_operation() {
  return {.name = "sobel",
          .title = "Sobel",
          .summary = "The Sobel gradient: how fast the grey changes at each pixel.",
          .fields = {{.name = "part",
                      .initial = member<&SobelParameters::part>(),
                      .label = "Part",
                      .help = "The gradient's length, or the size of its part along one axis.",
                      .choices = {"magnitude", "across", "down"}},
                     {.name = "gain",
                      .initial = member<&SobelParameters::gain>(),
                      .label = "Gain",
                      .help = "Scales the result. At 25, an upright edge from black to white gives white.",
                      .unit = "%",
                      .min = 1,
                      .max = 1000,
                      .slider_max = 400}},
          .needs_grey = true,
          .result_kind = [](const Parameters&) -> ResultKind { return PlainPixels{}; },
          .explain = explain_sobel};
}

}  // namespace ks

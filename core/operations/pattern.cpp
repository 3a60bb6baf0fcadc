#include "core/operations/pattern.h"

#include <cmath>
#include <numbers>

namespace ks {
namespace {

Size pattern_input_size(const Parameters& parameters) {
  return parameters.as<PatternParameters>().canvas;
}

std::vector<Shape> pattern_outputs(const Parameters& /*parameters*/, const Shape& input) {
  return {{input.width, input.height}};
}

ResultKind pattern_kind(const Parameters& /*parameters*/) {
  return PlainPixels{};
}

}  // namespace

TestPattern test_pattern(const PatternParameters& parameters, Size size) {
  const auto fixed = [](double value) -> std::int64_t { return std::llround(value * TestPattern::one); };
  const double angle = parameters.angle * std::numbers::pi / 180;
  const int dark = static_cast<int>(std::lround(127.5 * (1 - parameters.contrast / 100)));
  TestPattern pattern{
      parameters.shape, size, fixed(std::cos(angle)), fixed(std::sin(angle)), parameters.square, dark,
      255 - dark};
  if (parameters.shape != PatternShape::zone_plate) return pattern;
  for (int step = 0; step < TestPattern::wave_steps; ++step)
    pattern.wave.at(step) =
        pattern.level(fixed(0.5 + 0.5 * std::cos(2 * std::numbers::pi * step / TestPattern::wave_steps)));
  return pattern;
}

Operation pattern_operation() {
  return {
      .name = "pattern",
      .title = "Pattern",
      .summary = "Replaces the picture with a grey test pattern, to show what an operation responds to.",
      .fields =
          {{.name = "shape",
            .initial = member<&PatternParameters::shape>(),
            .label = "Shape",
            .help = "A zone plate holds every direction and every fineness. An impulse is one bright pixel.",
            .choices = {"edge", "ramp", "checkerboard", "zone-plate", "impulse"}},
           {.name = "angle",
            .initial = member<&PatternParameters::angle>(),
            .label = "Angle",
            .help = "Turns the edge, the ramp or the checkerboard clockwise. At 0 the right is bright, and "
                    "at 90 the bottom.",
            .unit = "degrees",
            .max = 360},
           {.name = "square",
            .initial = member<&PatternParameters::square>(),
            .label = "Square",
            .help = "The side of the checkerboard's squares.",
            .unit = "px",
            .min = 1,
            .max = 4096,
            .slider_max = 128,
            .only_with = Choice{"shape", "checkerboard"}},
           {.name = "contrast",
            .initial = member<&PatternParameters::contrast>(),
            .label = "Contrast",
            .help = "How much of the range from black to white it uses, around the middle grey.",
            .unit = "%",
            .min = 1,
            .max = 100},
           {.name = "canvas",
            .initial = member<&PatternParameters::canvas>(),
            .label = "Canvas",
            .help = "The pattern's size. Off keeps the picture's.",
            .unit = "px",
            .min = 1,
            .max = max_side,
            .when_unset = "off"}},
      .needs_grey = true,
      .auxiliary = true,
      .replaces_input = true,
      .input_size = pattern_input_size,
      .outputs = pattern_outputs,
      .result_kind = pattern_kind};
}

}  // namespace ks

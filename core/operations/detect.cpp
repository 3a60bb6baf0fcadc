#include "core/operations/detect.h"

#include "core/base/error.h"
#include "core/inspect/explanation.h"
#include "core/learning/suppression.h"

namespace ks {
namespace {

void check_detect(const Parameters& parameters) {
  const auto& detect = parameters.as<DetectParameters>();
  if (detect.largest > 0 && detect.largest < detect.smallest)
    throw UsageError("largest must not be less than smallest");
}

std::vector<Shape> detect_outputs(const Parameters& parameters, const Shape& input) {
  const Size scores = parameters.as<DetectParameters>().pyramid(input.size()).scores;
  return {{Detections::box_values, max_detections, 1, ValueType::f32},
          {max_detections, 2, 1, ValueType::u32},
          {scores.width, scores.height, 1, ValueType::f32}};
}

ResultKind detect_kind(const Parameters& /*parameters*/) {
  return Detections{};
}

Survey survey_octaves(const Parameters& parameters, const Buffer& input) {
  return {.octaves =
              octaves_of(input, parameters.as<DetectParameters>().pyramid(input.shape().size()).octaves())};
}

std::vector<Field> detect_fields() {
  return {
      {.name = "threshold",
       .initial = member<&DetectParameters::threshold>(),
       .label = "Threshold",
       .help = "The least score of a box. A lower one misses less, and gives more false boxes.",
       .min = -100,
       .max = 100,
       .slider_min = -1.5,
       .slider_max = 1.5,
       .slider_step = 0.01},
      {.name = "model",
       .initial = member<&DetectParameters::model>(),
       .label = "Model",
       .help = "The detector, from 'kernelscope train' or the window's Export menu.",
       .when_unset = "none"},
      {.name = "smallest",
       .initial = member<&DetectParameters::smallest>(),
       .label = "Smallest",
       .help = "The height of the smallest object to look for. Auto is somewhat below the examples'. Half "
               "the height takes four times as long.",
       .unit = "px",
       .min = least_searched_height,
       .max = max_side,
       .slider_min = 16,
       .slider_max = 300,
       .when_unset = "auto"},
      {.name = "largest",
       .initial = member<&DetectParameters::largest>(),
       .label = "Largest",
       .help = "The height of the largest object to look for.",
       .unit = "px",
       .min = least_searched_height,
       .max = max_side,
       .slider_min = 16,
       .slider_max = 600,
       .when_unset = "any"},
      {.name = "features",
       .initial = member<&DetectParameters::features>(),
       .label = "Features",
       .help = "HOG sees an object's outline, and LBP its surface.",
       .choices = {feature_names.begin(), feature_names.end()},
       .trains = true},
      {.name = "cell",
       .initial = member<&DetectParameters::cell>(),
       .label = "Cell",
       .help = "The side of the square that one histogram covers, and the step between windows.",
       .unit = "px",
       .min = WindowLayout::least_cell,
       .max = WindowLayout::max_cell,
       .trains = true},
      {.name = "bins",
       .initial = member<&DetectParameters::bins>(),
       .label = "Bins",
       .help = "How many of HOG's directions share the 180 degrees.",
       .unit = "bins",
       .min = 2,
       .max = WindowLayout::max_bins,
       .trains = true},
      {.name = "window",
       .initial = member<&DetectParameters::window>(),
       .label = "Window",
       .help = "The size to which an object and its margin are scaled. Auto follows the examples' shape.",
       .unit = "px",
       .min = WindowLayout::least_side,
       .max = WindowLayout::max_side,
       .when_unset = "auto",
       .trains = true},
      {.name = "unboxed",
       .initial = member<&DetectParameters::unboxed>(),
       .label = "Unboxed",
       .help = "background says that every object has a box, so all else is learned as false. unknown leaves "
               "out what looks like the boxed objects. auto is background from four marked pictures on.",
       .choices = {"auto", "background", "unknown"},
       .trains = true},
      {.name = "seed",
       .initial = member<&DetectParameters::seed>(),
       .label = "Seed",
       .help = "Chooses the random windows. The same seed gives the same detector.",
       .max = 1'000'000,
       .slider_max = 20,
       .trains = true}};
}

}  // namespace

Pyramid DetectParameters::pyramid(Size picture) const {
  const Detector* own = detector();
  return own != nullptr ? plan_pyramid(*own, picture, smallest, largest) : Pyramid{picture, {}, {}};
}

Operation detect_operation() {
  return {.name = "detect",
          .title = "Detect",
          .summary = "Finds objects like the ones that you box, with a linear SVM on HOG and LBP.",
          .fields = detect_fields(),
          .learns_from = MarkSort::boxes,
          .check = check_detect,
          .outputs = detect_outputs,
          .result_kind = detect_kind,
          .survey = survey_octaves};
}

}  // namespace ks

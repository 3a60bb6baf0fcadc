#include "cpu/training/detector_shape.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"

namespace ks::cpu {
namespace {

// The measure that this share of the boxes stay below.
template <class Measure>
double quantile(const Examples& examples, double share, const Measure& measure) {
  std::vector<double> values;
  for (const MarkedPicture& picture : examples)
    std::ranges::transform(picture.objects, std::back_inserter(values), measure);
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

// A standing person gets Dalal and Triggs' 64 x 128 px, and smaller objects keep about their own size. The
// smallest are enlarged, to fill a few cells.
Size usual_window(const Examples& examples, double aspect, bool has_margin) {
  const double area = quantile(examples, 0.5, [](const Box& box) { return static_cast<double>(box.area()); });
  const double side =
      std::clamp(std::sqrt(area), std::clamp(1.5 * std::sqrt(area), 20.0, 40.0), has_margin ? 60.0 : 90.5);
  const double margins = has_margin ? side / 2 : 0;
  const auto whole = [](double length) {
    return std::clamp(static_cast<int>(std::lround(length / 16)) * 16, 32, WindowLayout::max_side);
  };
  return {whole(side * std::sqrt(aspect) + margins), whole(side / std::sqrt(aspect) + margins)};
}

}  // namespace

Detector untrained_detector(const Examples& examples, const DetectParameters& settings, bool has_margin) {
  const double aspect = quantile(examples, 0.5, [](const Box& box) { return 1.0 * box.width / box.height; });
  const Size asked = settings.window != Size{} ? settings.window : usual_window(examples, aspect, has_margin);
  const auto cells = [&](int length) {
    return std::clamp((length + settings.cell / 2) / settings.cell, 2,
                      WindowLayout::max_side / settings.cell);
  };
  Detector detector{
      {settings.features, settings.cell, settings.bins, {cells(asked.width), cells(asked.height)}}};
  if (detector.layout.length() > WindowLayout::max_length)
    throw Error(
        fmt::format("a window of {}x{} px would have {} features, and the limit is {}; use a smaller "
                    "window, a larger cell or fewer bins",
                    asked.width, asked.height, detector.layout.length(), WindowLayout::max_length));

  const Size window = detector.layout.pixels();
  const auto inner = [&](int length) {
    return has_margin ? std::max(length - 0.3 * std::sqrt(window.width * window.height), length / 3.0)
                      : length;
  };
  const double height = std::min(inner(window.height), inner(window.width) / aspect);
  const auto side = [](double length) { return std::max(static_cast<int>(std::lround(length)), 2); };
  detector.object = {side(height * aspect), side(height)};
  const double least = quantile(examples, 0.05, [&](const Box& box) { return scale_for(detector, box); });
  // The picture is enlarged only for objects that need it, and is not searched far below the examples' size.
  detector.smallest = std::max(side(std::clamp(1.0, 0.3 * least, 0.65 * least) * detector.object.height),
                               least_searched_height);
  return detector;
}

// The longer side counts for more, since the shorter one varies with the pose.
double scale_for(const Detector& detector, const Box& box) {
  const double width = detector.object.width;
  const double height = detector.object.height;
  const double share = height * height / (width * width + height * height);
  return std::pow(box.height / height, share) * std::pow(box.width / width, 1 - share);
}

}  // namespace ks::cpu

#include "core/learning/evaluation.h"

#include <functional>

namespace ks {

void DetectionTally::add(const std::vector<Detection>& found, std::vector<Box> known) {
  known_ += known.size();
  for (const Detection& each : found) {
    const auto best =
        std::ranges::max_element(known, {}, [&](const Box& box) { return overlap(box, each.box); });
    const bool hits = best != known.end() && overlap(*best, each.box) >= 0.5;
    if (hits) known.erase(best);
    outcomes_.emplace_back(each.score, hits);
  }
}

PrecisionCurve DetectionTally::curve() const {
  std::vector<std::pair<float, bool>> sorted = outcomes_;
  std::ranges::sort(sorted, std::greater());
  PrecisionCurve curve{.known = known_};
  double hits = 0;
  for (std::size_t i = 0; i < sorted.size() && known_ > 0; ++i) {
    hits += sorted[i].second ? 1 : 0;
    if (i + 1 == sorted.size() || sorted[i + 1].first != sorted[i].first)
      curve.steps.push_back(
          {sorted[i].first, hits / static_cast<double>(i + 1), hits / static_cast<double>(known_)});
  }
  // The area under the best precision at each recall or above.
  double best = 0;
  for (std::size_t i = curve.steps.size(); i-- > 0;) {
    best = std::max(best, curve.steps[i].precision);
    curve.average_precision += best * (curve.steps[i].recall - (i > 0 ? curve.steps[i - 1].recall : 0));
  }
  return curve;
}

std::vector<std::vector<int>> Validation::confusion() const {
  std::vector counts(labels.size(), std::vector<int>(labels.size()));
  for (const Picture& picture : pictures) ++counts[picture.label][picture.predicted];
  return counts;
}

double Validation::accuracy() const {
  const auto right =
      std::ranges::count_if(pictures, [](const Picture& each) { return each.predicted == each.label; });
  return static_cast<double>(right) / static_cast<double>(pictures.size());
}

}  // namespace ks

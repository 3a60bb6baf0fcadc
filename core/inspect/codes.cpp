#include "core/inspect/codes.h"

#include <algorithm>
#include <functional>

namespace ks {
namespace {

using Bar = CodeHistogram::Bar;

template <class Use>
void for_each_code(const Buffer& labels, int margin, CodeRegion region, const Use& use) {
  with_label_view(labels, [&](auto view) {
    const int right = std::min(region.right, view.width - margin);
    for (int y = std::max(region.top, margin); y < std::min(region.bottom, view.height - margin); ++y) {
      for (int x = std::max(region.left, margin); x < right; ++x) use(view(x, y));
    }
  });
}

std::vector<Bar> bars_in(const LabelMap& map, const Buffer& labels, CodeRegion region) {
  std::vector<Bar> bars;
  if (map.last_ordered <= UINT16_MAX) {
    std::vector<std::uint32_t> counts(map.last_ordered + 2);
    for_each_code(labels, map.margin, region, [&](std::uint32_t code) { ++counts.at(code); });
    for (std::uint32_t code = 0; code < counts.size(); ++code) {
      if (counts[code] > 0) bars.push_back({code, counts[code]});
    }
    return bars;
  }
  // There are too many codes to give each a counter.
  std::vector<std::uint32_t> codes;
  for_each_code(labels, map.margin, region, [&](std::uint32_t code) { codes.push_back(code); });
  std::ranges::sort(codes);
  for (const std::uint32_t code : codes) {
    if (bars.empty() || bars.back().code != code) bars.push_back({code, 0});
    ++bars.back().count;
  }
  return bars;
}

}  // namespace

std::uint32_t CodeHistogram::count_of(std::uint32_t code) const {
  const auto found = std::ranges::lower_bound(bars, code, {}, &Bar::code);
  return found != bars.end() && found->code == code ? found->count : 0;
}

CodeHistogram code_histogram(const LabelMap& map, const Buffer& labels, CodeRegion region) {
  CodeHistogram histogram{.bars = bars_in(map, labels, region)};
  for (const Bar& bar : histogram.bars) histogram.total += bar.count;
  histogram.commonest.resize(std::min(histogram.bars.size(), CodeHistogram::most_shown));
  std::ranges::partial_sort_copy(histogram.bars, histogram.commonest, std::greater(), &Bar::count,
                                 &Bar::count);
  std::ranges::sort(histogram.commonest, {}, &Bar::code);
  return histogram;
}

std::optional<double> chi_square_distance(const CodeHistogram& first, const CodeHistogram& second) {
  if (first.total == 0 || second.total == 0) return std::nullopt;
  // Each side's shares sum to 1, so the distance is 1 less the sum of 2pq / (p + q) over the codes in both.
  double common = 0;
  for (const Bar& bar : first.bars) {
    const double p = static_cast<double>(bar.count) / first.total;
    const double q = static_cast<double>(second.count_of(bar.code)) / second.total;
    common += 2 * p * q / (p + q);
  }
  return std::max(1 - common, 0.0);
}

}  // namespace ks

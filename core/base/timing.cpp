#include "core/base/timing.h"

#include <algorithm>
#include <cmath>

namespace ks {

Spread spread_of(std::vector<double> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  const auto quantile = [&](double share) {
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - std::floor(rank));
  };
  return {.median = quantile(0.5), .p95 = quantile(0.95)};
}

}  // namespace ks

#include "workbench/model/exercise.h"

namespace ks::workbench {

std::string_view words_for(Measure measure) {
  constexpr std::array words{"Sectors per request",
                             "Words in one bank",
                             "Lanes on one address of a global atomic",
                             "Loads from global memory per pixel",
                             "Global atomics per pixel",
                             "Idle lanes in percent"};
  return words[static_cast<int>(measure)];
}

double measure_of(const Report& report, Measure measure, Size picture) {
  double value = 0;
  for (const Pass& pass : report.passes) {
    if (measure == Measure::idle_lanes_percent) value = std::max(value, 100 * (1 - pass.active_share));
  }
  for (const AccessCost& cost : report.accesses) {
    if (measure == Measure::bank_conflict_degree) value = std::max(value, cost.conflict_degree);
    if (cost.space != Space::global) continue;
    if (measure == Measure::sectors_per_request) value = std::max(value, cost.sectors);
    if (measure == Measure::lanes_per_address) value = std::max(value, cost.lanes_per_address);
    if ((measure == Measure::global_loads_per_pixel && cost.access == Access::load) ||
        (measure == Measure::global_atomics_per_pixel && cost.access == Access::atomic))
      value += static_cast<double>(cost.lanes) / picture.width / picture.height;
  }
  return value;
}

}  // namespace ks::workbench

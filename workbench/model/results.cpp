#include "workbench/model/results.h"

#include <fmt/core.h>

namespace ks::workbench {

std::string Agreement::text() const {
  if (!problem.empty()) return fmt::format("It cannot be compared with {}: {}.", reference, problem);
  if (differing == 0)
    return fmt::format("It equals {}{}.", reference,
                       largest > 0 ? fmt::format(", within {:.3g}", largest) : "");
  return fmt::format("{} of {} values differ from {}, by up to {:.3g}; the first is at x {}, y {}.",
                     differing, values, reference, largest, first_x, first_y);
}

}  // namespace ks::workbench

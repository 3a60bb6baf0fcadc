#include "core/results/kind.h"

#include "core/results/result.h"

namespace ks {

Buffer PerPixelKind::drawn_values(const Result& result, bool /*normalised*/) const {
  return result.outputs.at(0);
}

std::vector<int> PerPixelKind::value_axes(const Shape& values) const {
  if (values.channels == 1) return {values.height, values.width};
  return {values.height, values.width, values.channels};
}

}  // namespace ks

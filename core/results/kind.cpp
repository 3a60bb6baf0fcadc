#include "core/results/kind.h"

#include "core/results/result.h"

namespace ks {

Buffer PerPixelKind::drawn_values(const Result& result, bool /*normalised*/) const {
  return result.outputs.at(0);
}

std::vector<int> PerPixelKind::value_axes(const Buffer& values) const {
  const Shape& shape = values.shape();
  if (shape.channels == 1) return {shape.height, shape.width};
  return {shape.height, shape.width, shape.channels};
}

}  // namespace ks

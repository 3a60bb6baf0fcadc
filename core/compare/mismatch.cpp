#include "core/compare/mismatch.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace ks {
namespace {

// Libraries sum floats in their own orders.
constexpr double float_tolerance = 1e-4;

void read_row(const Buffer& buffer, int y, std::vector<double>& row) {
  with_view(buffer, [&](auto view) { row.assign(view.row(y), view.row(y) + view.row_values()); });
}

// Rounds a picture that was computed in floats to 8 bits, as saving it would.
Buffer as_levels(const Buffer& values) {
  if (values.shape().type == ValueType::u8) return values;
  Buffer levels({values.shape().width, values.shape().height, values.shape().channels});
  std::vector<double> row;
  for (int y = 0; y < values.shape().height; ++y) {
    read_row(values, y, row);
    std::ranges::transform(row, levels.mutable_pixels().row(y), [](double value) {
      if (std::isnan(value) || value < -0.5 || value >= 255.5)
        throw Error(fmt::format("it holds {:g}, and a picture's levels are 0 to 255", value));
      return static_cast<std::uint8_t>(std::nearbyint(value));
    });
  }
  return levels;
}

}  // namespace

Mismatch mismatch_between(const Layer& result, const Layer& reference) {
  const Shape& shape = result.values.shape();
  const Shape& other = reference.values.shape();
  const std::string own_words = result.kind->describe(shape);
  const std::string other_words = reference.kind->describe(other);
  if (own_words != other_words || shape.size() != other.size() || shape.channels != other.channels)
    return {.problem = fmt::format("{} cannot be subtracted from {}", other_words, own_words)};
  const bool floats = shape.type == ValueType::f32;
  Mismatch mismatch{.picture = Buffer({shape.width, shape.height}),
                    .levels_per_unit = floats ? 255.0 : 1,
                    .values = shape.values()};
  const MutablePixels levels = mismatch.picture.mutable_pixels();
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int y = 0; y < shape.height; ++y) {
    read_row(result.values, y, ours);
    read_row(reference.values, y, theirs);
    for (int x = 0; x < shape.width; ++x) {
      double largest = 0;
      for (int i = x * shape.channels; i < (x + 1) * shape.channels; ++i) {
        const double apart = std::isnan(theirs[i]) ? INFINITY : std::abs(ours[i] - theirs[i]);
        mismatch.largest = std::max(mismatch.largest, apart);
        if (apart <= (floats ? float_tolerance : 0)) continue;
        ++mismatch.differing;
        largest = std::max(largest, apart);
      }
      levels(x, y) =
          static_cast<std::uint8_t>(std::min(std::ceil(largest * mismatch.levels_per_unit), 255.0));
    }
  }
  mismatch.picture = result.kind->place_on_picture(mismatch.picture, result.size);
  return mismatch;
}

Layer as_layer_like(const Buffer& values, const Layer& like) {
  const Shape& shape = values.shape();
  if (std::optional<Layer> adopted = like.kind->adopt(values, like)) return *adopted;
  if ((shape.channels != 1 && shape.channels != 3) || shape.width > max_side || shape.height > max_side)
    throw Error("its array has the shape of no picture");
  return layer_of(as_levels(values));
}

}  // namespace ks

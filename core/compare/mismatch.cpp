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

std::int64_t count_of(const Shape& shape) {
  return std::int64_t{shape.width} * shape.height * shape.channels;
}

std::string describe(const Layer& layer) {
  const Shape& shape = layer.values.shape();
  if (std::holds_alternative<GlyphField>(layer.kind))
    return fmt::format("{} × {} histograms of {} values", shape.width, shape.height, shape.channels);
  const char* pixels = shape.channels == 1 ? "grey" : "RGB";
  return fmt::format("{} × {} px of {}", shape.width, shape.height, is_pixels(layer.kind) ? pixels : "codes");
}

bool comparable(const Layer& a, const Layer& b) {
  const bool same_kind = a.kind.index() == b.kind.index() || (is_pixels(a.kind) && is_pixels(b.kind));
  return same_kind && a.values.shape().size() == b.values.shape().size() &&
         a.values.shape().channels == b.values.shape().channels;
}

// Each value over the middle of its block.
Buffer spread_over_cells(const Buffer& levels, const GlyphField& field, const Layer& layer) {
  Buffer picture({layer.size.width, layer.size.height});
  const int inset = (field.block - 1) * field.cell / 2;
  const auto cell_at = [&](int at, int count) { return std::clamp((at - inset) / field.cell, 0, count - 1); };
  const Pixels cells = levels.pixels();
  const MutablePixels pixels = picture.mutable_pixels();
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x)
      pixels(x, y) = cells(cell_at(x, cells.width), cell_at(y, cells.height));
  }
  return picture;
}

Buffer as_floats(const Buffer& values, Shape shape) {
  Buffer floats(shape);
  const View<float> to = floats.view<float>();
  std::vector<double> row;
  std::int64_t next = 0;
  for (int y = 0; y < values.shape().height; ++y) {
    read_row(values, y, row);
    for (const double value : row) {
      to.row(static_cast<int>(next / to.row_values()))[next % to.row_values()] = static_cast<float>(value);
      ++next;
    }
  }
  return floats;
}

// Pictures that were computed in floats are rounded, as those who save them do.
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
  if (!comparable(result, reference))
    return {.problem = fmt::format("{} cannot be subtracted from {}", describe(reference), describe(result))};
  const Shape& shape = result.values.shape();
  const bool floats = shape.type == ValueType::f32;
  Mismatch mismatch{.picture = Buffer({shape.width, shape.height}),
                    .levels_per_unit = floats ? 255.0 : 1,
                    .values = count_of(shape)};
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
  if (const auto* field = std::get_if<GlyphField>(&result.kind))
    mismatch.picture = spread_over_cells(mismatch.picture, *field, result);
  return mismatch;
}

Layer as_layer_like(const Buffer& values, const Layer& like) {
  const Shape& shape = values.shape();
  if (std::holds_alternative<GlyphField>(like.kind) && shape.type == ValueType::f32) {
    if (count_of(shape) != count_of(like.values.shape()))
      throw Error(fmt::format("it holds {} values, and this descriptor {}", count_of(shape),
                              count_of(like.values.shape())));
    return {as_floats(values, like.values.shape()), like.kind, like.size, true};
  }
  if (std::holds_alternative<LabelMap>(like.kind) && shape.channels == 1 && shape.type != ValueType::f32)
    return {values, like.kind, shape.size()};
  if ((shape.channels != 1 && shape.channels != 3) || shape.width > max_side || shape.height > max_side)
    throw Error("its array has the shape of no picture");
  return layer_of(as_levels(values));
}

}  // namespace ks

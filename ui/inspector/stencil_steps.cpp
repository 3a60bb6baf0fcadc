#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/inspector/number_grids.h"
#include "ui/inspector/steps.h"

namespace ks::ui {
namespace {

double largest_magnitude(const Matrix& matrix) {
  double largest = 0;
  for (const double number : matrix.values) largest = std::max(largest, std::abs(number));
  return largest;
}

// Adding 0 turns -0 into 0.
std::string short_number(double number, int digits) {
  const bool whole = number == std::round(number) && std::abs(number) < 1e9;
  return whole ? fmt::format("{:.0f}", number + 0.0) : fmt::format("{:.{}g}", number, digits);
}

NumberGrid signed_grid(const Matrix& matrix) {
  return {[matrix, largest = largest_magnitude(matrix)](int x, int y) {
            return weight_colour(matrix.at(x, y), largest);
          },
          [matrix](int x, int y) { return short_number(matrix.at(x, y), 4); }};
}

Matrix products_of(Matrix weights, const Matrix& values) {
  std::ranges::transform(weights.values, values.values, weights.values.begin(), std::multiplies());
  return weights;
}

}  // namespace

void draw_steps(const Context& context, const StencilSums& stencil) {
  const Matrix& values = stencil.values;
  const NumberGrid levels{[&](int x, int y) { return grey_colour(static_cast<int>(values.at(x, y))); },
                          [&](int x, int y) { return short_number(values.at(x, y), 3); }};
  outcome_row(
      context, "Result",
      fmt::format("{} becomes {}", values.at(values.size.width / 2, values.size.height / 2), stencil.result));
  const Matrix& first = stencil.sums.front().weights;
  const Excerpt part = choose_excerpt(
      std::array{levels, signed_grid(first), signed_grid(products_of(first, values))}, values.size);

  int step = 1;
  step_heading(context, step++, "Neighbourhood", stencil.mirrored ? "mirrored at the edge" : "levels");
  draw_numbers(levels, part);
  for (const StencilSums::Sum& sum : stencil.sums) {
    const std::string of = sum.name.empty() ? "" : " " + sum.name;
    step_heading(context, step++, "Weights" + of);
    draw_numbers(signed_grid(sum.weights), part);
    step_heading(context, step++, "Products" + of, "level × weight");
    draw_numbers(signed_grid(products_of(sum.weights, values)), part);
  }

  step_heading(context, step, "Sum and rounding");
  for (const StencilSums::Sum& sum : stencil.sums)
    figure_row(sum.name.empty() ? fmt::format("Sum of {} products", values.values.size()) : "Sum " + sum.name,
               short_number(sum.total, 8));
  for (const StencilSums::Step& each : stencil.steps) figure_row(each.name, short_number(each.value, 8));
  const bool clamped = stencil.unrounded < -0.5 || stencil.unrounded >= 255.5;
  figure_row(clamped ? "Kept within 0 to 255" : "Rounded, halves up", std::to_string(stencil.result),
             colour::accent);
}

void draw_marks(const PictureCanvas& canvas, const StencilSums& stencil) {
  const auto [width, height] = stencil.values.size;
  const int left = stencil.probe.x - width / 2;
  const int top = stencil.probe.y - height / 2;
  const Matrix& weights = stencil.sums.front().weights;
  const double largest = largest_magnitude(weights);
  // Two grids of weights over the same pixels would only muddy each other.
  for (int i = 0; stencil.sums.size() == 1 && largest > 0 && i < width * height; ++i) {
    const int row = i / width;
    const double weight = weights.values[i];
    canvas.fill(square_at(left + i % width, top + row, 1),
                with_alpha(packed(weight < 0 ? okabe_ito::orange : okabe_ito::sky_blue),
                           0.45 * std::abs(weight) / largest));
  }
  canvas.outline({1.0 * left, 1.0 * top, 1.0 * left + width, 1.0 * top + height},
                 packed(okabe_ito::sky_blue));
}

}  // namespace ks::ui

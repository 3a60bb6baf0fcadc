#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "ui/inspector/number_grids.h"
#include "ui/inspector/steps.h"

namespace ks::ui {
namespace {

constexpr int whole_weight = 65536;

// The weights' common factor, which is divided out so that the default kernel reads 1 2 1.
int common_factor(const WeightedSum& blur) {
  const int factor = std::accumulate(blur.taps.begin(), blur.taps.end(), 0, std::gcd<int, int>);
  return std::max(factor * factor, 1);
}

std::array<NumberGrid, 3> grids_of(const WeightedSum& blur, int factor, bool whole_products) {
  const int peak = std::ranges::max(blur.taps) * std::ranges::max(blur.taps);
  int largest = 1;
  for (int i = 0; i < std::ssize(blur.values); ++i)
    largest = std::max(largest, blur.product(i % blur.size(), i / blur.size()));
  const auto tint = [](ImU32 full, double share) { return mixed(colour::stage, full, 0.08 + 0.92 * share); };
  return {{{[&blur](int x, int y) { return grey_colour(blur.value(x, y)); },
            [&blur](int x, int y) { return std::to_string(blur.value(x, y)); }},
           {[=, &blur](int x, int y) {
              return tint(packed(okabe_ito::sky_blue), 1.0 * blur.weight(x, y) / peak);
            },
            [=, &blur](int x, int y) { return std::to_string(blur.weight(x, y) / factor); }},
           {[=, &blur](int x, int y) {
              return tint(packed(okabe_ito::orange), 1.0 * blur.product(x, y) / largest);
            },
            [=, &blur](int x, int y) {
              return whole_products ? std::to_string(blur.product(x, y) / factor)
                                    : fmt::format("{:.2f}", 1.0 * blur.product(x, y) / whole_weight);
            }}}};
}

}  // namespace

void draw_steps(const Context& context, const WeightedSum& blur) {
  const int radius = blur.size() / 2;
  const int factor = common_factor(blur);
  const int divisor = whole_weight / factor;
  const bool whole_products = divisor <= 256;
  const std::array<NumberGrid, 3> grids = grids_of(blur, factor, whole_products);
  outcome_row(context, "Blurred", fmt::format("{} becomes {}", blur.value(radius, radius), blur.result));
  const Excerpt part = choose_excerpt(grids, {blur.size(), blur.size()});

  step_heading(context, 1, "Neighbourhood", blur.mirrored ? "mirrored at the edge" : "levels");
  draw_numbers(grids[0], part);
  step_heading(context, 2, "Weights", fmt::format("they sum to {}", grouped(divisor)));
  draw_numbers(grids[1], part);
  step_heading(context, 3, "Products",
               whole_products ? "level × weight" : fmt::format("level × weight / {}", grouped(divisor)));
  draw_numbers(grids[2], part);
  step_heading(context, 4, "Sum and rounding");
  figure_row(fmt::format("Sum of {} products", grouped(std::ssize(blur.values))), grouped(blur.sum / factor));
  figure_row(fmt::format("Divided by {}", grouped(divisor)),
             fmt::format("{:.8g}", 1.0 * blur.sum / whole_weight));
  figure_row("Rounded, halves up", std::to_string(blur.result), colour::accent);
}

void draw_marks(const PictureCanvas& canvas, const WeightedSum& blur) {
  const int radius = blur.size() / 2;
  const Footprint footprint = square_at(blur.probe.x - radius, blur.probe.y - radius, blur.size());
  const double peak = std::ranges::max(blur.taps) * std::ranges::max(blur.taps);
  const ImU32 colour = packed(okabe_ito::sky_blue);
  for (int i = 0; i < std::ssize(blur.values); ++i) {
    const int column = i % blur.size();
    const int row = i / blur.size();
    canvas.fill(square_at(footprint.left + column, footprint.top + row, 1),
                with_alpha(colour, 0.45 * blur.weight(column, row) / peak));
  }
  canvas.outline(footprint, colour);
}

}  // namespace ks::ui

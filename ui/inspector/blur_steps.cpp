#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "ui/inspector/parts.h"
#include "ui/inspector/steps.h"

namespace ks::ui {
namespace {

constexpr int whole_weight = 65536;
constexpr int largest_in_full = 7;  // taps a side, whose numbers all fit the column
constexpr int excerpt_side = 5;

// The part of the kernel whose numbers are shown.
struct Excerpt {
  int left = 0;
  int top = 0;
  int side = 0;
};

// One of the three grids. Both functions take a column and a row.
struct Grid {
  std::function<ImU32(int, int)> colour;
  std::function<std::string(int, int)> number;
};

// What all weights are multiples of, so that the default kernel reads 1 2 1.
int common_factor(const WeightedSum& blur) {
  const int factor = std::accumulate(blur.taps.begin(), blur.taps.end(), 0, std::gcd<int, int>);
  return std::max(factor * factor, 1);
}

std::array<Grid, 3> grids_of(const WeightedSum& blur, int factor, bool whole_products) {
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

Rect cell_in(const Rect& area, int side, int column, int row) {
  const auto corner = [&](int x, int y) {
    return rounded(area.min + vec(1.0 * area.width() * x / side, 1.0 * area.height() * y / side));
  };
  return {corner(column, row), corner(column + 1, row + 1)};
}

void draw_numbers(const Grid& grid, const Excerpt& part, int radius) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Rect area = take_row(static_cast<float>(part.side) * em(part.side <= 3 ? 2.0F : 1.25F));
  for (int y = part.top; y < part.top + part.side; ++y) {
    for (int x = part.left; x < part.left + part.side; ++x) {
      Rect cell = cell_in(area, part.side, x - part.left, y - part.top);
      cell.max = cell.max - vec(1, 1);
      list.AddRectFilled(cell.min, cell.max, grid.colour(x, y));
      fitted_text(list, cell, grid.number(x, y), ink_on(grid.colour(x, y)));
      if (x != radius || y != radius) continue;
      list.AddRect(cell.min, cell.max, mark_edge, 0, 0, em(1) / 8 + 2);
      list.AddRect(cell.min, cell.max, probe_mark, 0, 0, em(1) / 8);
    }
  }
}

// The three grids as small pictures. The excerpt follows the mouse over them.
Excerpt draw_overview(const std::array<Grid, 3>& grids, int size) {
  constexpr std::array signs{"×", "=", ""};
  const float gap = em(1);
  const float side = std::max(std::floor((ImGui::GetContentRegionAvail().x - 2 * gap) / 3), 1.0F);
  Rect row = take_row(side);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Excerpt part{(size - excerpt_side) / 2, (size - excerpt_side) / 2, excerpt_side};
  std::array<Rect, 3> areas;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const Rect area = areas.at(i) = row.cut_left(side);
    text_at(row.cut_left(gap).centre(), {0.5F, 0.5F}, signs.at(i), colour::quiet_text);
    for (int tap = 0; tap < size * size; ++tap) {
      const Rect cell = cell_in(area, size, tap % size, tap / size);
      list.AddRectFilled(cell.min, cell.max, grids.at(i).colour(tap % size, tap / size));
    }
    if (!is_pointed_at(area)) continue;
    const ImVec2 place = (ImGui::GetMousePos() - area.min) * (static_cast<float>(size) / side);
    part.left = std::clamp(static_cast<int>(place.x) - excerpt_side / 2, 0, size - excerpt_side);
    part.top = std::clamp(static_cast<int>(place.y) - excerpt_side / 2, 0, size - excerpt_side);
  }
  for (const Rect& area : areas) {
    PictureCanvas{list, area.min, side / static_cast<float>(size), 1}.outline(
        square_at(part.left, part.top, part.side), IM_COL32_WHITE);
  }
  paragraph(
      fmt::format("The numbers below are the framed {0} × {0} of {1} × {1}. Point above to move the frame.",
                  excerpt_side, size));
  return part;
}

}  // namespace

void draw_steps(const Context& context, const WeightedSum& blur) {
  const int radius = blur.size() / 2;
  const int factor = common_factor(blur);
  const int divisor = whole_weight / factor;
  const bool whole_products = divisor <= 256;
  const std::array<Grid, 3> grids = grids_of(blur, factor, whole_products);
  outcome_row(context, "Blurred", fmt::format("{} becomes {}", blur.value(radius, radius), blur.result));
  const Excerpt part =
      blur.size() > largest_in_full ? draw_overview(grids, blur.size()) : Excerpt{0, 0, blur.size()};

  step_heading(context, 1, "Neighbourhood", blur.mirrored ? "mirrored at the edge" : "levels");
  draw_numbers(grids[0], part, radius);
  step_heading(context, 2, "Weights", fmt::format("they sum to {}", grouped(divisor)));
  draw_numbers(grids[1], part, radius);
  step_heading(context, 3, "Products",
               whole_products ? "level × weight" : fmt::format("level × weight / {}", grouped(divisor)));
  draw_numbers(grids[2], part, radius);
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

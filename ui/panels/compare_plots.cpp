#include "ui/panels/compare_plots.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/op/variant.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

double time_of(const Context& context, const BenchmarkRow& row) {
  return context.view.with_transfers ? row.with_transfers() : row.warm.median;
}
double pixels_of(Size size) {
  return static_cast<double>(size.width) * size.height;
}
std::string format_microseconds(double microseconds) {
  return format_duration(microseconds / 1000);
}

std::string format_tick(double microseconds) {
  if (microseconds >= 1e6) return fmt::format("{:g} s", microseconds / 1e6);
  return microseconds >= 1e3 ? fmt::format("{:g} ms", microseconds / 1e3)
                             : fmt::format("{:g} µs", microseconds);
}

// An axis between whole powers of ten that holds all of the times.
Axis time_axis(const Context& context, std::span<const BenchmarkRow> rows, bool with_copies) {
  double least = rows.front().warm.median;
  double most = least;
  for (const BenchmarkRow& row : rows) {
    least = std::min({least, row.warm.median, with_copies && row.warm_copy > 0 ? row.warm_copy : least});
    most = std::max({most, row.with_transfers(), with_copies ? row.warm_copy : most});
  }
  return {.title = context.view.with_transfers ? "median time with transfers (warm cache, log scale)"
                                               : "median time (warm cache, log scale)",
          .min = std::pow(10, std::floor(std::log10(least / 1.3))),
          .max = most * 2,
          .logarithmic = true,
          .format = format_tick};
}

// Shares of a bar are true only on a linear axis. It fits the GPU's bars, so a slow CPU variant runs off it.
Axis share_axis(std::span<const BenchmarkRow> rows) {
  double most = 0;
  for (const BenchmarkRow& row : rows) most = std::max(most, row.on_gpu ? row.with_transfers() : 0);
  return {.title = "median time with transfers (warm cache)", .max = most * 1.25, .format = format_tick};
}

std::string verdict(const BenchmarkRow& row) {
  if (!row.differing) return "not checked";
  if (row.is_oracle) return "reference";
  return fmt::format("{}, {} differ", *row.differing == 0 ? "PASS" : "FAIL", *row.differing);
}

// The smallest size from which on the GPU's best beats the CPU's best.
std::string break_even(const Context& context, std::span<const BenchmarkRow> rows) {
  struct Best {
    Size size;
    double cpu = INFINITY;
    double gpu = INFINITY;
  };
  std::map<double, Best> by_pixels;
  for (const BenchmarkRow& row : rows) {
    Best& best = by_pixels[pixels_of(row.size)];
    best.size = row.size;
    double& time = row.on_gpu ? best.gpu : best.cpu;
    time = std::min(time, time_of(context, row));
  }
  std::erase_if(by_pixels, [](const auto& entry) {
    return std::isinf(entry.second.cpu) || std::isinf(entry.second.gpu);
  });
  if (by_pixels.empty()) return "No GPU was timed. The H100's results show where one starts to pay.";
  auto first_win = by_pixels.end();
  while (first_win != by_pixels.begin() &&
         std::prev(first_win)->second.gpu < std::prev(first_win)->second.cpu)
    --first_win;
  if (first_win == by_pixels.end()) return "The CPU is faster at the largest size.";
  if (first_win == by_pixels.begin()) return "The GPU is faster at every size.";
  return fmt::format("The GPU pays from {} × {} px.", first_win->second.size.width,
                     first_win->second.size.height);
}

// The bar reaches from `top` to `bottom`, on the plot's upright axis.
void draw_variant_bar(const Context& context, const Plot& plot, const Axis& times, const BenchmarkRow& row,
                      double top, double bottom) {
  const auto bar = [&](double end, Rgb colour) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        rounded(plot.at(times.min, top)), rounded(plot.at(std::min(end, times.max), bottom)), packed(colour));
  };
  if (context.view.with_transfers) bar(row.with_transfers(), okabe_ito::orange);
  bar(row.warm.median, row.on_gpu ? okabe_ito::green : okabe_ito::blue);
  if (row.warm.median > times.max) {
    text_at(plot.at(times.max, (top + bottom) / 2) - vec(em(0.3F), 0), {1, 0.5F}, "off the scale →",
            colour::text, context.fonts.small_font);
  }
  if (row.warm_copy > 0)
    Plot::dashes(plot.at(row.warm_copy, top), plot.at(row.warm_copy, bottom), colour::text);
}

// The time, the speed-up and the verdict, in columns that begin at `start`.
void draw_variant_figures(const Context& context, std::span<const BenchmarkRow> rows, const BenchmarkRow& row,
                          ImVec2 start, bool is_brief) {
  const auto put = [&](float x, float anchor, const std::string& words, ImU32 colour) {
    text_at(start + vec(em(x), 0), {anchor, 0.5F}, words, colour, context.fonts.small_font);
  };
  const double time = time_of(context, row);
  put(3.2F, 1, format_microseconds(time), row.disturbed ? colour::bad : colour::text);
  if (const auto reference = std::ranges::find(rows, true, &BenchmarkRow::is_oracle);
      reference != rows.end()) {
    const double speed_up = time_of(context, *reference) / time;
    put(is_brief ? 7.2F : 9.2F, 1,
        fmt::format("{:.{}f}×{}", speed_up, speed_up < 10 ? 1 : 0, is_brief ? "" : " serial"), colour::text);
  }
  const std::string words = verdict(row);
  put(is_brief ? 7.8F : 9.8F, 0, is_brief ? words.substr(0, words.find(',')) : words,
      words.starts_with("FAIL") ? colour::bad
                                : (words.starts_with("PASS") ? colour::good : colour::quiet_text));
}

// A column, as beside the pictures on a projector, has no room for words beside a plot.
bool is_column(const Rect& area) {
  return area.width() < em(30) && area.height() > em(12);
}

}  // namespace

void plot_variants(const Context& context, const Rect& area, std::span<const BenchmarkRow> rows) {
  const bool words_above = is_column(area);
  Rect left = area;
  const Rect figures = left.cut_right(words_above ? 0 : em(16));
  const auto count = static_cast<double>(std::max<std::size_t>(rows.size(), words_above ? 4 : 3));
  Axis names{.title = "", .min = count - 0.5, .max = -0.5, .is_labelled = !words_above};
  for (std::size_t i = 0; i < rows.size(); ++i) names.ticks.emplace_back(i, rows[i].variant);
  const bool has_shares = context.view.with_transfers && std::ranges::any_of(rows, &BenchmarkRow::on_gpu);
  Axis times = has_shares ? share_axis(rows) : time_axis(context, rows, true);
  if (rows.front().warm_copy > 0)
    times.title += words_above ? "\ndashed: a plain copy" : "; dashed: a plain copy on the same processor";

  std::vector<ImVec2> starts;
  {
    const Plot plot(context, left, times, names);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto y = static_cast<double>(i);
      draw_variant_bar(context, plot, times, rows[i], words_above ? y + 0.02 : y - 0.34,
                       words_above ? y + 0.46 : y + 0.34);
      const ImVec2 above = plot.at(times.min, y - 0.22);
      if (words_above) text_at(above + vec(em(0.2F), 0), {0, 0.5F}, rows[i].variant, colour::text);
      starts.push_back(words_above ? ImVec2{plot.area().max.x - em(12), above.y}
                                   : ImVec2{figures.min.x, plot.at(times.min, y).y});
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i)
    draw_variant_figures(context, rows, rows[i], starts[i], words_above);
}

void plot_sizes(const Context& context, Rect area, std::span<const BenchmarkRow> rows) {
  constexpr std::array colours{okabe_ito::purple, okabe_ito::blue,   okabe_ito::sky_blue,
                               okabe_ito::orange, okabe_ito::yellow, okabe_ito::green};
  std::vector<std::string> variants;
  std::map<double, std::string> sizes;
  for (const BenchmarkRow& row : rows) {
    if (std::ranges::count(variants, row.variant) == 0) variants.push_back(row.variant);
    sizes[pixels_of(row.size)] = fmt::format("{}×{}", row.size.width, row.size.height);
  }

  const bool legend_below = is_column(area);
  const Rect legend = legend_below ? area.cut_bottom(em(4.7F)) : area.cut_right(em(15));
  const std::size_t per_column = legend_below ? 2 : 3;
  ImGui::PushFont(context.fonts.small_font);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const std::size_t column = i / per_column;
    ImGui::SetCursorScreenPos(legend.min + vec(static_cast<float>(column) * em(legend_below ? 7 : 7.5F),
                                               static_cast<float>(i % per_column) * em(1.2F)));
    legend_entry(packed(colours.at(i % colours.size())), variants[i]);
  }
  ImGui::SetCursorScreenPos(legend.min + vec(0, em(legend_below ? 2.5F : 4.2F)));
  paragraph(break_even(context, rows), colour::text);
  ImGui::PopFont();

  const Axis pixels{.title = "picture (px, log scale)",
                    .min = sizes.begin()->first / 1.4,
                    .max = sizes.rbegin()->first * 1.4,
                    .logarithmic = true,
                    .ticks = {sizes.begin(), sizes.end()}};
  const Plot plot(context, area, pixels, time_axis(context, rows, false));
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const ImU32 colour = packed(colours.at(i % colours.size()));
    std::vector<ImVec2> curve;
    for (const BenchmarkRow& row : rows) {
      if (row.variant == variants[i]) curve.push_back(plot.at(pixels_of(row.size), time_of(context, row)));
    }
    std::ranges::sort(curve, {}, &ImVec2::x);
    Plot::curve(curve, colour);
    for (const ImVec2 point : curve) ImGui::GetWindowDrawList()->AddCircleFilled(point, em(1) / 6, colour);
  }
}

}  // namespace ks::ui

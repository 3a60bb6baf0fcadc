// The histograms by which textures are told apart.
#include <fmt/core.h>

#include "core/learning/texture_features.h"
#include "core/operations/texture.h"
#include "ui/learning/learning.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

using Shares = std::array<float, texture_bins>;

Axis code_axis(std::string title) {
  Axis axis{std::move(title), -0.5, texture_bins - 0.5};
  for (int ring = 0; ring < texture_rings; ++ring)
    axis.ticks.emplace_back((first_texture_bin(ring) + first_texture_bin(ring + 1) - 1) / 2.0,
                            fmt::format("radius {}", ring + 1));
  return axis;
}

// The classifier sees the roots of the shares, and so does the user.
Axis share_axis(std::string title) {
  return {.title = std::move(title),
          .max = 0.8,
          .ticks = {{0, "0"}, {std::sqrt(0.1), "10"}, {std::sqrt(0.5), "50"}}};
}

void draw_shares(const Plot& plot, const Shares& shares, ImU32 colour) {
  for (int ring = 0; ring < texture_rings; ++ring) {
    std::vector<ImVec2> points;
    for (int bin = first_texture_bin(ring); bin < first_texture_bin(ring + 1); ++bin)
      points.push_back(plot.at(bin, std::sqrt(shares[bin])));
    Plot::curve(points, colour);
  }
}

}  // namespace

void draw_class_histograms(const Context& context, const TextureModel& model) {
  plot_title(context, "Classes", "the mean histograms of their strokes");
  ImGui::PushFont(context.fonts.small_font);
  for (const TextureClass& each : model.classes)
    next_legend_entry(packed(class_colour(each.label)), fmt::format("class {}", each.label));
  ImGui::PopFont();
  const Plot plot(context, remaining_area(), code_axis("uniform LBP code"), share_axis("share (%)"));
  for (const TextureClass& each : model.classes)
    draw_shares(plot, each.shares, packed(class_colour(each.label)));
}

void draw_place_histogram(Context& context, const Shown& shown, Point pixel) {
  const TextureModel* model = shown.parameters.as<TextureParameters>().classes();
  if (model == nullptr || !shown.analysis.inspection)
    return message_in(remaining_area(),
                      "Paint two classes, and then point at a place to compare its histogram with theirs.");
  const TextureCounts counts = texture_counts(model->window, shown.analysis.inspection->input.pixels(),
                                              static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  Shares here{};
  for (int bin = 0; bin < texture_bins; ++bin)
    here[bin] = static_cast<float>(counts[bin]) / static_cast<float>(model->window * model->window);
  const int winner = best_class(*model, counts).label;
  heading(context, fmt::format("Class {} at ({}, {})", winner, pixel.x, pixel.y));
  small_paragraph(context,
                  "The line is each LBP code's share in percent at this place, and the bars are a class's. "
                  "The highest score wins.");
  context.mark("histograms");
  const float height = std::clamp(
      remaining_area().height() / static_cast<float>(model->classes.size()) - em(2.3F), em(4.5F), em(8));
  for (const TextureClass& each : model->classes) {
    legend_entry(packed(class_colour(each.label)), fmt::format("Class {}", each.label));
    const std::string score = fmt::format("score {:+.1f}", model->unit * texture_score(each, counts));
    align_right(width_of(score));
    text(score, each.label == winner ? colour::good : colour::quiet_text);
    const Rect area = remaining_area().cut_top(height);
    {
      const Plot plot(context, area, code_axis(""), share_axis(""));
      for (int bin = 0; bin < texture_bins; ++bin)
        plot.bar(bin, 0, std::sqrt(each.shares[bin]), packed(class_colour(each.label)));
      draw_shares(plot, here, colour::text);
    }
    ImGui::SetCursorScreenPos(area.min);
    ImGui::Dummy(area.size());
  }
  context.mark("explanation");
}

}  // namespace ks::ui

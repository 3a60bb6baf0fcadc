#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/pictures/layers.h"
#include "ui/results/result_view.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void draw_weights(const Context& context, const FilteredPixels& filter) {
  const int radius = static_cast<int>(filter.weights.size()) / 2;
  plot_title(context, "Kernel", fmt::format("{0} × {0} px, across and then down", filter.weights.size()));
  const double reach = std::max(radius, 3) + 0.6;
  const Plot plot(context, remaining_area(), {"offset (px)", -reach, reach, false, 1},
                  {"weight (1/256)", 0, 1.25 * std::ranges::max(filter.weights)});
  const bool room_for_numbers = plot.at(1, 0).x - plot.at(0, 0).x > em(1.3F);
  for (int offset = -radius; offset <= radius; ++offset) {
    const int weight = filter.weights[offset + radius];
    plot.bar(offset, 0, weight, colour::accent);
    if (room_for_numbers) text_at(plot.at(offset, weight), {0.6F, 1}, std::to_string(weight), colour::text);
  }
}

void draw_histograms(const Context& context, const LevelHistograms& histograms) {
  const double top = histogram_top(histograms.before);
  const bool clipped = std::ranges::max(histograms.before) > top;
  plot_title(context, "Histograms", clipped ? "the tallest bars are cut off" : "");

  Rect area = remaining_area();
  const auto draw = [&](const Rect& part, const char* name, std::span<const std::uint32_t> counts,
                        ImU32 colour) {
    const Plot plot(context, part, level_axis("grey level"), {name, 0, top, false, 1});
    for (int level = 0; level < std::ssize(counts); ++level) plot.bar(level, 0, counts[level], colour);
  };
  draw(area.cut_left(std::floor(area.width() / 2)), "before (pixels)", histograms.before, colour::quiet_text);
  draw(area, "after (pixels)", histograms.after, colour::accent);
}

// The kinds that are pictures differ only in their plots.
class PictureView final : public ResultView {
 public:
  explicit PictureView(std::function<void(const Context&)> plot) : plot_(std::move(plot)) {}

  void draw_values(const Context& context, const Pane& pane, const Surface& surface,
                   const Layer& /*layer*/) const override {
    draw_pixels(context, pane, surface, {context.view.colour_map});
  }
  void draw_plot(Context& context) const override { plot_(context); }
  void draw_legend(const Context& context) const override {
    const ColourMap map = context.view.colour_map;
    if (context.surfaces.output.shape().channels == 1)
      ColourKey{"level 0", "255",
                [map](double share) {
                  return level_colour(map, static_cast<std::uint8_t>(std::lround(255 * share)));
                }}
          .draw_as_item();
  }
  std::string describe_pixel(const Context& context, int x, int y) const override {
    return values_at(context.surfaces.output, x, y);
  }

 private:
  std::function<void(const Context&)> plot_;
};

}  // namespace

std::unique_ptr<ResultView> make_view(const PlainPixels& /*kind*/) {
  return std::make_unique<PictureView>([](const Context& /*context*/) {
    message_in(remaining_area(),
               "This result has no plot of its own. Add a stage to see what another operation makes of it.");
  });
}

std::unique_ptr<ResultView> make_view(const FilteredPixels& kind) {
  return std::make_unique<PictureView>([kind](const Context& context) { draw_weights(context, kind); });
}

std::unique_ptr<ResultView> make_view(const RemappedPixels& /*kind*/) {
  return std::make_unique<PictureView>([](const Context& context) {
    if (context.scene.shown) draw_histograms(context, context.scene.shown->analysis.summary.histograms);
  });
}

}  // namespace ks::ui

#include <fmt/core.h>

#include "ui/pictures/layers.h"
#include "ui/results/result_view.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

class TracksView final : public ResultView {
 public:
  // Tracks have no values of their own, and lie over the input.
  void draw_values(const Context& context, const Pane& pane, const Surface& /*surface*/,
                   const Layer& /*layer*/) const override {
    draw_input(context, pane);
  }
  void draw_plot(Context& context) const override { draw_scores(context); }
  std::string describe_pixel(const Context& /*context*/, int /*x*/, int /*y*/) const override { return ""; }

  void draw_legend(const Context& context) const override {
    const Contours& contours = context.scene.reviewed().start;
    constexpr std::size_t most_named = 12;
    for (std::size_t i = 0; i < std::min(contours.size(), most_named); ++i)
      next_legend_entry(packed(contour_colour(contours[i], i)), contours[i].name);
    if (!contours.empty()) same_line_if_room(em(16));
    draw_marker_legend(context);
    if (context.view.overlay.strain)
      ColourKey{fmt::format("strain {:.0f} %", -100 * full_colour_strain),
                fmt::format("+{:.0f} %", 100 * full_colour_strain),
                [](double share) { return strain_colour((2 * share - 1) * full_colour_strain); }}
          .draw_as_item();
  }

  bool has_own_panes() const override { return true; }
  void draw_panes(Context& context, const Shown& shown, const Pane& left, const Pane& right) const override {
    draw_tracking_panes(context, shown.frame, left, right);
  }

  std::optional<Caption> left_caption(const Context& context, const Shown& shown) const override {
    const TrackingState& tracking = context.scene.tracking;
    if (!tracking.reference) return std::nullopt;
    return Caption{
        "Reference",
        context.scene.reviews_reference() ? describe({{shown.parameters}}) : tracking.reference_label,
        colour::highlight};
  }

  std::optional<Caption> right_caption(const Context& context) const override {
    if (context.is_figure && context.scene.shown && !context.scene.reviews_reference())
      return Caption{"Tracks", fmt::format("frame {}", context.scene.shown->frame)};
    if (!context.scene.reviews_reference()) return std::nullopt;
    return Caption{"Tracks", context.scene.tracking.reference_label, colour::highlight};
  }
};

}  // namespace

std::unique_ptr<ResultView> make_view(const PointTracks& /*kind*/) {
  return std::make_unique<TracksView>();
}

}  // namespace ks::ui

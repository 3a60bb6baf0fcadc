#include "ui/pictures/layers.h"
#include "ui/results/result_view.h"
#include "ui/tracking/tracking.h"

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
    if (!context.scene.reviews_reference()) return std::nullopt;
    return Caption{"Tracks", context.scene.tracking.reference_label, colour::highlight};
  }
};

}  // namespace

std::unique_ptr<ResultView> make_view(const PointTracks& /*kind*/) {
  return std::make_unique<TracksView>();
}

}  // namespace ks::ui

// How well the points match, and how far two trackers are apart.
#include <fmt/core.h>

#include "core/operations/track.h"
#include "ui/shell/shortcuts.h"
#include "ui/tracking/frame_plot.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void reference_buttons(Context& context) {
  Reference& reference = context.document.reference;
  align_buttons_right({"Other method", "Pin", "Load…", "Swap", "Clear"});
  if (button(context, "Other method", "Track the same points with the other method too")) {
    reference = {context.controls.shown_chain()};
    Parameters& tracker = reference.chain.back().parameters;
    tracker.parse("method", is_classic(tracker) ? "robust" : "classic");
  }
  ImGui::SameLine();
  if (button(context, "Pin", "Keep these parameters as the reference, and then change them (B)"))
    shortcut("Pin as the reference").run(context);
  ImGui::SameLine();
  if (button(context, "Load…", "Tracks from KernelScope, napari, DeepLabCut, ImageJ or Rodinia"))
    context.interaction.browser.requested = FileKind::reference;
  ImGui::SameLine();
  ImGui::BeginDisabled(!context.scene.tracking.reference);
  if (toggle(context, "Swap", context.view.reviews_reference,
             "Review, measure and export the reference's tracks instead"))
    context.view.selected_point.reset();
  ImGui::SameLine();
  if (button(context, "Clear", "Compare with nothing")) {
    reference = {};
    context.view.reviews_reference = false;
  }
  ImGui::EndDisabled();
}

}  // namespace

void draw_scores(Context& context) {
  const Tracks& tracks = context.scene.reviewed();
  plot_title(context, "Match");
  if (tracks.frames.empty()) {
    message_in(remaining_area(), "Each contour's score appears here once it is tracked.");
    return;
  }
  constexpr int most_curves = 4;
  const int curves = std::min(static_cast<int>(tracks.start.size()), most_curves);
  for (int i = 0; i < curves; ++i) {
    ImGui::SameLine(0, em(0.9F));
    const ImVec2 swatch = ImGui::GetCursorScreenPos() + vec(em(0.3F), ImGui::GetFrameHeight() / 2);
    ImGui::GetWindowDrawList()->AddCircleFilled(swatch, em(0.3F), packed(contour_colour(tracks.start[i], i)));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.9F));
    text(shortened(tracks.start[i].name, em(5)), colour::quiet_text);
  }
  const FramePlot plot(context, "score plot", remaining_area(), {"mean correlation", 0, 1});
  for (int i = 0; i < curves; ++i)
    plot.draw([&](int frame) { return mean_score(tracks, i, frame).value_or(unmeasured); },
              packed(contour_colour(tracks.start[i], i)));
  plot.finish();
}

void draw_distance(Context& context) {
  reference_buttons(context);
  const TrackingState& tracking = context.scene.tracking;
  const std::vector<FrameDistance>& distances = tracking.distances;
  Rect area = remaining_area();
  if (distances.empty()) {
    if (tracking.reference_label.empty()) {
      message_in(
          area,
          "Compare these tracks with the other method's, with those of pinned parameters, or with a file.");
    } else {
      message_in(area, tracking.running ? "Tracking…"
                                        : "The two have no point in common. Points are matched by their "
                                          "contour's name and their number.");
    }
    return;
  }
  const auto in_frame = [&](int frame) {
    const auto found = std::ranges::lower_bound(distances, frame, {}, &FrameDistance::frame);
    return found != distances.end() && found->frame == frame ? &*found : nullptr;
  };
  const auto curve_of = [&](double FrameDistance::* which) -> FramePlot::ValueAt {
    return [=](int frame) { return in_frame(frame) != nullptr ? in_frame(frame)->*which : unmeasured; };
  };
  double sum = 0;
  for (const FrameDistance& each : distances) sum += each.mean;
  const FrameDistance& worst = *std::ranges::max_element(distances, {}, &FrameDistance::largest);

  const bool is_narrow = area.width() < em(30) && area.height() > em(14);
  const Rect side = is_narrow ? area.cut_bottom(em(4.6F)) : area.cut_right(em(12));
  ImGui::SetCursorScreenPos(side.min + vec(0, is_narrow ? em(0.2F) : em(1)));
  ImGui::BeginGroup();
  legend_entry(colour::accent, fmt::format("mean {:.2f} px", sum / static_cast<double>(distances.size())));
  legend_entry(colour::bad, fmt::format("largest {:.2f} px", worst.largest));
  ImGui::BeginDisabled(context.scene.reviews_reference() || !contains(tracking.tracks.start, worst.furthest));
  if (button(context, "Go to the largest", "That frame and that point"))
    go_to_place(context, {worst.furthest, worst.frame});
  ImGui::EndDisabled();
  ImGui::EndGroup();

  const std::array curves{curve_of(&FrameDistance::mean), curve_of(&FrameDistance::largest)};
  const FramePlot plot(
      context, "distance plot", area,
      FramePlot::axis_for(context, fmt::format("distance from {} (px)", tracking.reference_label), curves, 1,
                          true));
  plot.draw(curves[1], colour::bad, 0.7F);
  plot.draw(curves[0], colour::accent);
  plot.finish();
}

}  // namespace ks::ui

// The M-mode strip, on which a slipping wall shows as a line that leaves its band of speckle.
#include "ui/pictures/layers.h"
#include "ui/tracking/frame_plot.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// Each crossing is joined to the nearest one of its contour in the column before.
void draw_crossings(const Context& context, const FramePlot& plot, const MMode& mode,
                    const Contours& contours) {
  constexpr float longest_jump = 0.1F;  // of the line
  const auto place_of = [&](const MMode::Crossing& crossing) {
    return plot.at(crossing.frame, 1 - crossing.share);
  };
  std::span<const MMode::Crossing> before;
  for (std::span<const MMode::Crossing> rest = mode.crossings; !rest.empty();
       rest = rest.subspan(before.size())) {
    const std::span column(rest.begin(),
                           std::ranges::upper_bound(rest, rest.front().frame, {}, &MMode::Crossing::frame));
    for (const MMode::Crossing& now : column) {
      const MMode::Crossing* from = &now;
      float least = longest_jump;
      for (const MMode::Crossing& other : before) {
        if (other.contour != now.contour || std::abs(other.share - now.share) >= least) continue;
        least = std::abs(other.share - now.share);
        from = &other;
      }
      ImGui::GetWindowDrawList()->AddLine(place_of(*from), place_of(now),
                                          packed(contour_colour(contours.at(now.contour), now.contour)),
                                          pen(context));
      if (now.flagged)
        ImGui::GetWindowDrawList()->AddCircleFilled(place_of(now), 1.6F * pen(context),
                                                    packed(okabe_ito::yellow));
    }
    before = column;
  }
}

}  // namespace

void draw_m_mode(Context& context) {
  align_buttons_right({"Place the line"});
  if (button(context, "Place the line", "Click both of its ends in a picture",
             context.interaction.tool == Tool::m_mode))
    context.interaction.take_up(Tool::m_mode);
  const std::optional<MMode>& mode = context.scene.review.m_mode;
  if (!mode) {
    message_in(remaining_area(), context.document.contours.empty()
                                     ? "Draw a contour, and the strip across it appears here."
                                     : "The strip appears once the clip is tracked.");
    return;
  }
  const FramePlot plot(context, "m-mode plot", remaining_area(),
                       {.title = "along the line", .ticks = {{0, "B"}, {1, "A"}}});
  // A column's middle lies on its frame.
  draw_stretched(context, {plot.at(-0.5, 1), plot.at(context.scene.frames() - 0.5, 0)}, mode->strip);
  draw_crossings(context, plot, *mode, context.scene.reviewed().start);
  plot.finish();
  tooltip(context, "A wall that is tracked well keeps to one band of speckle. Yellow dots are flagged.");
}

}  // namespace ks::ui

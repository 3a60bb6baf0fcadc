// How the tracker found the selected point.
#include <fmt/format.h>

#include "core/tracking/contour_edits.h"
#include "ui/pictures/layers.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// A square picture under its title, as the next item. Returns how it lies on the screen.
Pane thumbnail(const Context& context, float side, const Buffer& picture, const std::string& title,
               std::string_view help) {
  const float line = context.fonts.small_font->FontSize + em(0.2F);
  ImGui::Dummy({side, side + line});
  tooltip(context, help);
  Rect area = last_item();
  text_at(area.cut_top(line).min, {0, 0}, title, colour::quiet_text, context.fonts.small_font);
  draw_stretched(context, area, picture);
  return {area, area.min, side / static_cast<float>(picture.shape().width)};
}

// A cross hair with a gap in its middle, so that the target stays visible.
void cross_hair(const Context& context, ImVec2 centre, ImU32 colour = packed(okabe_ito::yellow)) {
  for (const ImVec2 arm : {vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1)})
    ImGui::GetWindowDrawList()->AddLine(centre + arm * em(0.25F), centre + arm * em(0.8F), colour,
                                        pen(context));
}

void draw_search(const Context& context, const MatchView& match, float side) {
  thumbnail(context, side, match.pattern, fmt::format("Template, {:.0f} px", match.pattern_side),
            "What the tracker looks for");
  ImGui::SameLine();
  const Pane region =
      thumbnail(context, side, match.region, fmt::format("Search, {:.0f} px", match.region_side),
                "Where it looks in this frame. The square is where the point ended up.");
  const ImVec2 half = vec(1, 1) * static_cast<float>(side * match.pattern_side / match.region_side / 2);
  ImGui::PushClipRect(region.area.min, region.area.max, true);
  ImGui::GetWindowDrawList()->AddRect(region.to_screen(match.found_in_region) - half,
                                      region.to_screen(match.found_in_region) + half,
                                      packed(okabe_ito::yellow), 0, 0, pen(context));
  ImGui::PopClipRect();

  const Pane scores =
      thumbnail(context, side, match.scores, fmt::format("Correlation, {:.0f} px", match.scores_side),
                "How well the template fits at each shift: purple is 0 or less, and yellow is 1");
  cross_hair(context, scores.to_screen(match.peak), IM_COL32_WHITE);
  ImGui::SameLine();
  small_paragraph(context,
                  fmt::format("\nThe search peaks at {:.2f}. One sharp peak is a sure match. On a ridge the "
                              "point may slide, and among several peaks it may jump.",
                              match.peak_score));
}

void draw_edit_buttons(Context& context, const Contour& contour, PointId id) {
  if (context.scene.reviews_reference()) return;
  const bool corrected = is_corrected(contour, id.point, context.controls.frame);
  if (button(
          context, corrected ? "Remove correction" : "Delete point",
          corrected ? "Let the tracker place it in this frame again (Delete)" : "From every frame (Delete)"))
    delete_selected(context);
  const auto in_this_frame = [&](const Correction& each) { return each.frame == context.controls.frame; };
  if (std::ranges::count_if(contour.corrections, in_this_frame) > 1 &&
      contains(context.document.contours, id) &&
      button(context, "Remove this frame's corrections",
             "All of this contour's, such as those of a soft drag"))
    std::erase_if(context.document.contours[id.contour].corrections, in_this_frame);
}

}  // namespace

void draw_match(Context& context) {
  const Tracks& tracks = context.scene.reviewed();
  const std::optional<PointId> id = context.view.selected_point;
  if (!id || !contains(tracks.start, *id)) {
    message_in(remaining_area(),
               "Click a point in the right-hand picture to see how it was found, or press N for the next "
               "suspect one.");
    return;
  }
  const Contour& contour = tracks.start[id->contour];
  const std::optional<MatchView>& match = context.scene.review.match;
  const int frame = match ? match->frame : context.controls.frame;
  const std::optional<TrackedPoint> point = tracks.at(*id, frame);
  text(fmt::format("{} #{}", shortened(contour.name, em(7)), id->point));
  if (point) {
    const std::string state = fmt::format("{}, score {:.2f}", name_of(point->state), point->score);
    align_right(width_of(state));
    text(state, point->flagged() ? colour::bad : colour::quiet_text);
    tooltip(context,
            "The correlation at its final place. The robust tracker searches more coarsely, so the peak "
            "below differs.");
    if (point->doubt != Doubt::none) paragraph(words_for(point->doubt), colour::bad);
  }
  if (!match || match->point != *id) {
    small_paragraph(context, point ? "Working it out…" : "It is not tracked in this frame.");
    return;
  }
  const float side = share_of_row(2);
  cross_hair(context,
             thumbnail(context, side, match->at_key_frame, fmt::format("Key frame {}", match->key_frame),
                       "Around the point where it was last placed")
                 .area.centre());
  ImGui::SameLine();
  const Pane steadied = thumbnail(
      context, side, match->steadied, fmt::format("Steadied, frame {}", frame),
      "Follows the point. Play the clip: if the speckle slides under the cross, the point is slipping.");
  cross_hair(context, steadied.area.centre());
  context.mark("steadied", steadied.area);
  if (match->pattern) {
    draw_search(context, *match, side);
  } else {
    small_paragraph(context, "This is a key frame, so nothing is searched for. Step to another frame.");
  }
  usage_note(context, fmt::format("Key frames: {}. Drag the point to add one.",
                                  fmt::join(key_frames(contour, id->point), ", ")));
  draw_edit_buttons(context, contour, *id);
}

}  // namespace ks::ui

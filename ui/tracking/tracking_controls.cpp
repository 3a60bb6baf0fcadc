#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/tracking/smooth_curve.h"
#include "core/tracking/wall_edits.h"
#include "ui/shell/shortcuts.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void tool_buttons(Context& context, const SourceInfo& clip) {
  Interaction& interaction = context.interaction;
  const float width = share_of_row(3);
  if (button(context, "Draw", "Click a few places on a wall, and get a smooth contour (D)",
             interaction.tool == Tool::contour, width))
    interaction.take_up(Tool::contour);
  ImGui::SameLine();
  if (button(context, "Apical", "Click the two hinges and the apex, and get an apical view's inner wall",
             interaction.tool == Tool::apical, width))
    interaction.take_up(Tool::apical);
  ImGui::SameLine();
  if (button(context, "Point", "Add single points (A). A double click on a contour adds one there.",
             interaction.tool == Tool::point, width))
    interaction.take_up(Tool::point);
  if (button(context, "Rings", "Take the points from two rings, which you drag onto the wall",
             context.document.rings.has_value(), width) &&
      !context.document.rings) {
    context.document.rings = centred_rings(clip.size);
    context.document.contours = contours_of(centred_rings(clip.size), clip.size, context.controls.frame);
    interaction.take_up(Tool::none);
  }
  ImGui::SameLine();
  if (button(context, "File…",
             "A CSV, x,y pairs, or points from ImageJ, napari, DeepLabCut or Rodinia (Ctrl+P)", false, width))
    shortcut("Open start points…").run(context);
  ImGui::SameLine();
  ImGui::BeginDisabled(context.document.contours.empty() || context.scene.reviews_reference());
  if (button(context, "Redraw", "Draw a contour anew in this frame, which becomes a key frame",
             interaction.tool == Tool::redraw, width))
    interaction.take_up(Tool::redraw);
  ImGui::EndDisabled();
}

void contour_settings(Context& context, int index) {
  Contours& contours = context.document.contours;
  Contour& contour = contours[index];
  if (ImGui::IsWindowAppearing()) context.interaction.unedited = contour;
  const std::vector<Point>& unspaced = context.interaction.unedited.points;
  std::string name = contour.name;
  ImGui::SetNextItemWidth(em(14));
  if (ImGui::InputText("##name", &name)) {
    const bool taken = find_contour(contours, name).value_or(index) != index;
    contour.name = taken || name.empty() ? context.interaction.unedited.name : name;
    context.interaction.flash = taken ? "Another contour has that name" : "";
  }
  tooltip(context, "endo and epi are the heart's inner and outer wall");
  checkbox(context, "Closed", contour.closed, "Join the last point to the first");
  auto count = static_cast<double>(contour.points.size());
  const double room = max_points - point_count(contours) + count;
  if (count > 1 && number_row(context, "Points", count, {2, std::min(room, 1000.0), 0.2F, "%.0f"},
                              "Space that many evenly along the contour, which drops its corrections")) {
    contour.points = smooth_points(unspaced, contour.closed && unspaced.size() > 2, static_cast<int>(count),
                                   context.view.viewport.picture);
    contour.corrections.clear();
  }
  if (button(context, "Go to its frame",
             fmt::format("Frame {}, where dragging a point moves its start", contour.frame)))
    context.controls.frame = contour.frame;
  close_popup_on_escape();
}

// Draws a contour's row, and returns whether the user asked to delete the contour.
bool contour_row(Context& context, int index) {
  const Contour& contour = context.document.contours[index];
  const Rect row = remaining_area().cut_top(ImGui::GetFrameHeight());
  if (ImGui::Button("##settings", {row.width() - em(1.6F) - ImGui::GetStyle().ItemSpacing.x, 0}))
    ImGui::OpenPopup("contour");
  context.mark("contour " + contour.name);
  tooltip(
      context,
      fmt::format("Starts in frame {}. Click to rename it, open or close it, or change its count of points.",
                  contour.frame));
  ImGui::GetWindowDrawList()->AddCircleFilled({row.min.x + em(0.7F), row.centre().y}, em(0.3F),
                                              packed(contour_colour(contour, index)));
  const std::string count =
      fmt::format("{}{}", contour.points.size(),
                  contour.corrections.empty() ? (contour.points.size() > 1 ? " points" : " point")
                                              : fmt::format(", {} corrected", contour.corrections.size()));
  text_at({row.max.x - em(2.5F), row.centre().y}, {1, 0.5F}, count, colour::quiet_text,
          context.fonts.small_font);
  text_at({row.min.x + em(1.4F), row.centre().y}, {0, 0.5F},
          shortened(contour.name, row.width() - em(4) - width_of(count)), colour::text);
  align_right(em(1.6F));
  const bool deleted = button(context, "×", "Delete this contour", false, em(1.6F));
  context.mark("delete " + contour.name);
  if (ImGui::BeginPopup("contour")) {
    contour_settings(context, index);
    ImGui::EndPopup();
  }
  return deleted;
}

void contour_list(Context& context) {
  constexpr int most_rows = 100;
  Contours& contours = context.document.contours;
  const Contours before = contours;
  if (contours.empty() && context.interaction.tool == Tool::none)
    small_paragraph(context,
                    "Drag a ring's line to resize it, its square to move it, or the cross to move both.");
  for (int i = 0; i < std::min<int>(static_cast<int>(contours.size()), most_rows); ++i) {
    ImGui::PushID(i);
    if (contour_row(context, i)) {
      contours.erase(contours.begin() + i);
      context.view.selected_point.reset();
    }
    ImGui::PopID();
  }
  if (std::ssize(contours) > most_rows)
    small_paragraph(context, fmt::format("And {} more.", contours.size() - most_rows));
  if (contours != before) context.document.rings.reset();
}

// The button makes the outer wall. Its thickness can then be changed for as long as neither wall is edited.
void outer_wall_row(Context& context, const SourceInfo& clip) {
  Contours& contours = context.document.contours;
  const std::optional<int> inner = find_contour(contours, inner_wall);
  const std::optional<int> outer = find_contour(contours, outer_wall);
  if (!inner || contours[*inner].points.size() < 3) return;
  const double given = context.document.measuring.millimetres_per_pixel;
  const double millimetres = given > 0 ? given : clip.millimetres_per_pixel;
  double& thickness = context.interaction.wall_thickness;
  const auto made = [&] { return outer_wall_of(contours[*inner], thickness, clip.size); };
  if (outer) {
    double shown = thickness * (millimetres > 0 ? millimetres : 1);
    if (thickness == 0 || contours[*outer] != made() ||
        !number_row(context, "Thickness", shown, {0.1, 1000, 0.1F, millimetres > 0 ? "%.1f mm" : "%.1f px"},
                    "From the inner wall to the outer one"))
      return;
    thickness = shown / (millimetres > 0 ? millimetres : 1);
    contours[*outer] = made();
  } else if (point_count(contours) + std::ssize(contours[*inner].points) <= max_points &&
             button(context, "Add the outer wall", "At an even thickness, which you can then change", false,
                    share_of_row(1))) {
    constexpr double usual_millimetres = 9;
    constexpr double usual_share = 0.05;  // of the inner wall's length
    thickness = millimetres > 0
                    ? usual_millimetres / millimetres
                    : usual_share * Outline{contours[*inner].points, contours[*inner].closed}.length();
    contours.push_back(made());
    context.document.rings.reset();
  }
}

void range_rows(Context& context, int frames) {
  const FrameRange range = context.document.frames_to_track(frames);
  double first = range.first;
  double last = range.last;
  const char* help = "The range is widened to hold every start frame and correction";
  bool changed = number_row(context, "From", first, {0, last, 0.2F, "frame %.0f"}, help);
  changed |= number_row(context, "To", last, {first, frames - 1.0, 0.2F, "frame %.0f"}, help);
  if (!changed) return;
  const FrameRange wanted{static_cast<int>(first), static_cast<int>(std::max(first, last))};
  context.document.range = wanted;
  const FrameRange widened = context.document.frames_to_track(frames);
  if (widened != wanted) context.interaction.flash = "The range must hold every start frame and correction";
  context.document.range = widened == FrameRange{0, frames - 1} ? std::nullopt : std::optional(widened);
}

void review_buttons(Context& context) {
  OverlayOptions& overlay = context.view.overlay;
  toggle(context, "Trails", overlay.trails, "Where each point was in the last frames");
  ImGui::SameLine();
  toggle(context, "Numbers", overlay.numbers, "Each point's number in its contour");
  ImGui::SameLine();
  toggle(context, "Strain", overlay.strain,
         "Shade the wall's six segments: orange shortens, and blue lengthens");
  if (button(context, "Next suspect place",
             "Go to where a point next turns suspect or lost (N, and Shift+N goes back)", false,
             share_of_row(1)))
    go_to_suspect(context, false);
  checkbox(context, "Soft drag", context.interaction.drags_softly,
           "A dragged point takes its neighbours along. Shift drags one alone.");
  ImGui::PushFont(context.fonts.small_font);
  draw_marker_legend(context);
  ImGui::PopFont();
}

void measuring_rows(Context& context, const SourceInfo& clip) {
  MeasureSettings& settings = context.document.measuring;
  if (button(context, "Calibrate…", "Click both ends of a known length, such as the depth scale, and type it",
             context.interaction.tool == Tool::ruler, share_of_row(1)))
    context.interaction.take_up(Tool::ruler);
  double millimetres =
      settings.millimetres_per_pixel > 0 ? settings.millimetres_per_pixel : clip.millimetres_per_pixel;
  if (number_row(context, "Pixel", millimetres, {0, 1000, 0.001F, millimetres > 0 ? "%.4f mm" : "not set"},
                 "A pixel's width. With 0, the clip's own is used, or else px"))
    settings.millimetres_per_pixel = millimetres;
  double rate = settings.frames_per_second > 0 ? settings.frames_per_second : clip.frames_per_second;
  if (number_row(context, "Frame rate", rate, {0, 100'000, 0.1F, "%.2f /s"},
                 "For the times of the measurements. With 0, the clip's own is used"))
    settings.frames_per_second = rate;
  if (number_row(context, "Landmark", settings.landmark_degrees, {-360, 360, 1, "%.0f°"},
                 "Where segment 1 of a closed wall starts, clockwise from the top"))
    context.view.overlay.strain = true;
  chooser(context, "Heart view", settings.view, heart_view_titles,
          "Names the segments, for a picture that is the usual way round");
  if (!settings.second_view) {
    if (button(context, "Add a second view…", "The workspace of another apical view, for biplane volumes",
               false, share_of_row(1)))
      context.interaction.browser.requested = FileKind::second_view;
  } else if (button(context, "Remove the second view",
                    fmt::format("{}, as it was when you added it", settings.second_view->name), false,
                    share_of_row(1))) {
    settings.second_view.reset();
  }
}

}  // namespace

void draw_tracking_controls(Context& context, const SourceInfo& clip) {
  if (section(context, "Points")) {
    tool_buttons(context, clip);
    contour_list(context);
    outer_wall_row(context, clip);
    range_rows(context, clip.frames);
  }
  if (section(context, "Review")) review_buttons(context);
  if (section(context, "Measure", false)) measuring_rows(context, clip);
}

}  // namespace ks::ui

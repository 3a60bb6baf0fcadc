#include <fmt/core.h>

#include "core/tracking/beat_summary.h"
#include "ui/tracking/frame_plot.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

using ValueAt = FramePlot::ValueAt;

ValueAt curve_of(const Measurements& all, std::function<double(const FrameMeasures&)> value) {
  return [&all, value = std::move(value)](int frame) {
    return all.at(frame) != nullptr ? value(*all.at(frame)) : unmeasured;
  };
}

std::vector<int>& list_of(BeatMarks& marks, bool systole) {
  return systole ? marks.end_systoles : marks.end_diastoles;
}

// Draws the beats' marks, and returns the mark under the cursor.
std::optional<MarkDrag> draw_marks(const Context& context, const FramePlot& plot, BeatMarks& marks) {
  std::optional<MarkDrag> pointed;
  for (const bool systole : {false, true}) {
    for (std::size_t i = 0; i < list_of(marks, systole).size(); ++i) {
      const float x = plot.at(list_of(marks, systole)[i], 0).x;
      const ImU32 ink = systole ? colour::bad : colour::good;
      Plot::dashes({x, plot.area().min.y}, {x, plot.area().max.y}, ink);
      const ImVec2 middle{std::max(std::min(x, plot.area().max.x - em(0.7F)), plot.area().min.x + em(0.7F)),
                          systole ? plot.area().min.y + em(0.5F) : plot.area().max.y - em(0.5F)};
      const Rect flag{middle - vec(em(0.7F), em(0.5F)), middle + vec(em(0.7F), em(0.5F))};
      ImGui::GetWindowDrawList()->AddRectFilled(flag.min, flag.max, ink, em(0.2F));
      text_at(middle, {0.5F, 0.5F}, systole ? "ES" : "ED", colour::stage);
      context.mark(fmt::format("{} {}", systole ? "ES" : "ED", i), flag);
      if (ImGui::IsItemHovered() && flag.contains(ImGui::GetMousePos())) pointed = {systole, i};
    }
  }
  return pointed;
}

// Returns whether a mark has the mouse.
bool edit_marks(Context& context, const FramePlot& plot, const Measurements& all) {
  std::optional<BeatMarks>& chosen = context.document.measuring.beats;
  BeatMarks marks = chosen.value_or(all.marks);
  const BeatMarks before = marks;
  const std::optional<MarkDrag> pointed = draw_marks(context, plot, marks);
  std::optional<MarkDrag>& drag = context.interaction.mark_drag;
  if (ImGui::IsItemActivated() || !ImGui::IsItemActive())
    drag = ImGui::IsItemActivated() ? pointed : std::nullopt;
  if (pointed || drag) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (drag && drag->index < list_of(marks, drag->systole).size()) {
    int& frame = list_of(marks, drag->systole)[drag->index];
    if (dragged_from_place() && ImGui::IsMousePosValid()) frame = plot.frame_at_mouse();
    context.controls.playing = false;
    context.controls.frame = frame;
  } else if (pointed && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    std::vector<int>& list = list_of(marks, pointed->systole);
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(pointed->index));
  } else if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    list_of(marks, ImGui::GetMousePos().y < plot.area().centre().y).push_back(plot.frame_at_mouse());
  }
  if (marks != before) chosen = marks;
  return drag.has_value();
}

void plot_area(Context& context, const Rect& area, const Measurements& all) {
  const bool has_inner = !std::isnan(all.frames.front().inner_area);
  const bool has_volume = !std::isnan(all.frames.front().volume);
  const auto area_of_cavity = has_inner ? &FrameMeasures::inner_area : &FrameMeasures::outer_area;
  const ValueAt cavity = curve_of(all, has_volume ? &FrameMeasures::volume : area_of_cavity);
  const std::string title = fmt::format("{} area ({}²)", has_inner ? "endo" : "epi", all.unit());
  const FramePlot plot(context, "area plot", area,
                       FramePlot::axis_for(context, has_volume ? "volume (ml)" : title, {&cavity, 1}, 1));
  plot.draw(cavity, packed(has_inner ? okabe_ito::orange : okabe_ito::sky_blue));
  plot.finish(!edit_marks(context, plot, all));
  tooltip(context,
          "ED is end-diastole, and ES end-systole. Drag a flag to move it, or right-click to remove it. "
          "Double-click in the upper half to add an ES, or in the lower half an ED.");
}

void plot_strain(Context& context, const Rect& area, const Measurements& all) {
  std::vector<ValueAt> curves;
  curves.reserve(wall_segments + 1);
  for (int i = 0; i < wall_segments; ++i)
    curves.push_back(curve_of(all, [i](const FrameMeasures& now) { return 100 * now.strains.segments[i]; }));
  curves.push_back(curve_of(all, [](const FrameMeasures& now) { return 100 * now.strains.along; }));
  for (int i = 0; i < wall_segments; ++i) {
    text_at({area.max.x - em(0.7F) * static_cast<float>(wall_segments - i), area.min.y}, {1, 0},
            std::to_string(i + 1), packed(segment_colours.at(i)), context.fonts.small_font);
  }
  const FramePlot plot(context, "strain plot", area, FramePlot::axis_for(context, "strain (%)", curves, 4));
  // Strain starts from 0 in each beat, and a line across that jump would look like motion.
  std::vector<int> starts;
  for (const Beat& beat : all.beats) {
    if (&beat != &all.beats.front()) starts.push_back(beat.frames.first);
    const float x = plot.at(beat.frames.first, 0).x;
    Plot::dashes({x, plot.area().min.y}, {x, plot.area().max.y}, colour::good);
  }
  for (int i = 0; i < wall_segments; ++i) plot.draw(curves[i], packed(segment_colours.at(i)), 0.6F, starts);
  plot.draw(curves.back(), colour::text, 1.3F, starts);
  plot.finish();
  std::string help =
      "The change of length since end-diastole, which is dashed. The thick curve is the whole wall, and the "
      "thin ones are its six segments.";
  for (int i = 0; i < wall_segments && !all.segment_names[i].empty(); ++i)
    help += fmt::format("\n{}: {}", i + 1, all.segment_names[i]);
  tooltip(context, help);
}

void plot_strain_rate(Context& context, const Rect& area, const Measurements& all) {
  const ValueAt rate = curve_of(all, &FrameMeasures::strain_rate);
  const FramePlot plot(context, "strain rate plot", area,
                       FramePlot::axis_for(context, "strain rate (1/s)", {&rate, 1}, 0.1));
  plot.draw(rate, colour::text);
  plot.finish();
}

void plot_thickness(Context& context, const Rect& area, const Measurements& all) {
  const ValueAt thickness = curve_of(all, &FrameMeasures::thickness);
  const FramePlot plot(
      context, "thickness plot", area,
      FramePlot::axis_for(context, fmt::format("thickness ({})", all.unit()), {&thickness, 1}, 1));
  plot.draw(thickness, colour::accent);
  plot.finish();
}

void draw_figures(const Context& context, Rect area, const Measurements& all) {
  const auto row = [&](std::string_view name, const std::string& value, ImU32 ink = colour::quiet_text) {
    if (area.height() < em(1)) return;
    const Rect line = area.cut_top(em(1.05F));
    text_at(line.min, {0, 0}, name, ink, context.fonts.small_font);
    text_at({line.max.x, line.min.y}, {1, 0}, value, colour::text, context.fonts.small_font);
  };
  const int frame = context.controls.frame;
  const auto beat =
      std::ranges::find_if(all.beats, [&](const Beat& each) { return frame <= each.frames.last; });
  if (beat == all.beats.end()) {
    row(all.beats.empty() ? "No beat was found" : "Outside the beats", "", colour::text);
  } else {
    const auto quality = static_cast<std::size_t>(beat->quality);
    const std::array<ImU32, 4> inks{colour::good, colour::text, packed(okabe_ito::orange), colour::bad};
    ImGui::SetCursorScreenPos(area.min);
    ImGui::Dummy({area.width(), em(1.1F)});
    tooltip(context, words_for(beat->quality));
    row(fmt::format("Beat {} of {}: {}", beat - all.beats.begin() + 1, all.beats.size(),
                    quality_names.at(quality)),
        "", inks.at(quality));
    for (const auto& [name, value] : figures_of(*beat)) row(name, value);
  }
  if (const FrameMeasures* now = all.at(frame); now != nullptr && area.height() > em(3.6F)) {
    area.cut_top(em(0.3F));
    row(fmt::format("Frame {}", frame), "", colour::text);
    if (!std::isnan(now->inner_area))
      row("endo area", fmt::format("{:.0f} {}²", now->inner_area, all.unit()));
    if (!std::isnan(now->strains.along)) row("strain", fmt::format("{:.1f} %", 100 * now->strains.along));
  }
}

}  // namespace

void draw_wall_motion(Context& context) {
  MeasureSettings& settings = context.document.measuring;
  const Measurements& all = context.scene.review.measurements;
  align_buttons_right({"Correct drift", "Find beats", "Report…", "Export…"});
  toggle(context, "Correct drift", settings.drift_correction,
         "Measure as if each point were back at its start after each beat. The tracks stay as they are.");
  ImGui::SameLine();
  ImGui::BeginDisabled(!settings.beats);
  if (button(context, "Find beats", "Forget the flags that you moved, and take them from the area again"))
    settings.beats.reset();
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(all.beats.empty());
  if (button(context, "Report…", "Save one page with the best beat's contours, curves, figures and flags"))
    context.interaction.browser.requested = ExportKind::report;
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(all.frames.empty());
  if (button(context, "Export…", "Save these curves as CSV. The Export menu has the beats' figures too."))
    context.interaction.browser.requested = ExportKind::measurements;
  ImGui::EndDisabled();

  Rect area = remaining_area();
  if (all.frames.empty() || !all.wall) {
    const TrackingState& tracking = context.scene.tracking;
    message_in(area, tracking.running || context.scene.review.measuring
                         ? "The curves appear once the clip is tracked."
                         : "Draw a contour, and its area and strain appear here.");
    return;
  }
  if (area.width() < em(32) && area.height() > em(14)) {
    plot_area(context, area.cut_top(std::floor(area.height() / 2)), all);
    plot_strain(context, area, all);
    return;
  }
  if (area.width() > em(32)) draw_figures(context, area.cut_right(em(9.5F)), all);
  area.cut_right(em(0.5F));
  const bool has_thickness = !std::isnan(all.frames.front().thickness) && area.width() > em(36);
  const bool has_rate =
      !std::isnan(all.frames.front().strain_rate) && area.width() > em(has_thickness ? 50 : 36);
  const auto narrow_plots = static_cast<float>(static_cast<int>(has_thickness) + static_cast<int>(has_rate));
  const float width = std::floor(area.width() / (2 + 0.7F * narrow_plots));
  plot_area(context, area.cut_left(width), all);
  plot_strain(context, area.cut_left(width), all);
  if (has_rate) plot_strain_rate(context, area.cut_left(std::floor(0.7F * width)), all);
  if (has_thickness) plot_thickness(context, area, all);
}

}  // namespace ks::ui

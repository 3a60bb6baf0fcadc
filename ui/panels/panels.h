#pragma once

#include "ui/pictures/pane.h"

// The panels. Each function draws into the current ImGui window.
namespace ks::ui {

// The window takes the bar's height from its frame padding.
inline ImVec2 menu_bar_padding() {
  return {em(0.5F), em(0.6F)};
}
void draw_menu_bar(Context& context);

void draw_controls(Context& context);
void draw_chain(Context& context);
void draw_parameter_widget(Context& context, Parameters& parameters, const Field& field);
void draw_parameter_widgets(Context& context, Parameters& parameters);
void draw_view_controls(Context& context);

void draw_pictures(Context& context);
bool shows_two_panes(const Context& context);
void draw_sweep(Context& context, const Rect& bar, const Rect& area);
void draw_transport(Context& context);
void draw_camera_bar(Context& context, const CameraState& camera);

// The pixel that the side panel is about.
Point probed_pixel(const Context& context);
void draw_side_panel(Context& context);
// The source of the variant that the schedule is about.
void draw_source_panel(Context& context);
// Marks on a picture what the side panel is about.
void draw_side_overlay(const Context& context, const Pane& pane, bool is_input);

// Folded, the plots are one row: their tabs, and the latest timings.
void draw_plots(Context& context, bool folded);
// For a figure: the timings, or else the plot whose tab is open, which under Timing is the result's own.
void draw_one_plot(Context& context, bool timings);
std::vector<std::pair<PlotTab, const char*>> offered_plots(const Context& context);
void open_plot(Context& context, PlotTab tab);
void draw_timing(Context& context);
void draw_timing_strip(const Context& context, Rect area);
void draw_comparison(Context& context);

// The values under the cursor; empty if it is not over a picture.
std::string describe_hovered(const Context& context);
void draw_status_bar(Context& context, const std::string& hovered);
// On a projector, what the status bar has to tell lies over the foot of that area.
void draw_status_overlay(const Context& context, const Rect& area, const std::string& hovered);

// The following panels float above the others.
void draw_notice(Context& context, const Rect& above);
void draw_question(Context& context);
void draw_ruler_question(Context& context);
void draw_help(Context& context);
void draw_file_browser(Context& context);

}  // namespace ks::ui

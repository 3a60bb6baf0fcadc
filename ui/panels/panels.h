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

void draw_lesson(Context& context, const OpenLesson& open);
// The height that the lesson's panel needs at that width.
float lesson_height(const OpenLesson& open, float width);
void draw_pictures(Context& context);
void draw_sweep(Context& context, const Rect& bar, const Rect& area);
void draw_transport(Context& context);
void draw_camera_bar(Context& context, const CameraState& camera);

// The pixel that the side panel is about.
Point probed_pixel(const Context& context);
void draw_side_panel(Context& context);
// Marks on a picture what the side panel is about.
void draw_side_overlay(const Context& context, const Pane& pane, bool is_input);

void draw_plots(Context& context);
void draw_timing(Context& context);
void draw_comparison(Context& context);

// The values under the cursor; empty if it is not over a picture.
std::string describe_hovered(const Context& context);
void draw_status_bar(Context& context, const std::string& hovered);

// The following panels float above the others.
void draw_notice(Context& context, const Rect& above);
void draw_question(Context& context);
void draw_ruler_question(Context& context);
void draw_help(Context& context);
void draw_file_browser(Context& context);

}  // namespace ks::ui

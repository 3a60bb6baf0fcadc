#pragma once

#include "ui/pictures/pane.h"

namespace ks::ui {

// Panels.
void draw_tracking_panes(Context& context, int frame, const Pane& left, const Pane& right);
void draw_tracking_controls(Context& context, const SourceInfo& clip);
// `area` runs from the first frame's left edge to the last one's right.
void draw_heat_map(Context& context, const Rect& area);
void draw_match(Context& context);
void draw_scores(Context& context);
void draw_wall_motion(Context& context);
void draw_distance(Context& context);
void draw_m_mode(Context& context);

// Overlays on a picture.
void draw_strokes(const Context& context, const Pane& pane, std::span<const Stroke> strokes);
void draw_marker(const Context& context, ImVec2 centre, PointState state, Rgb colour);
// The marker of each state and its name, as the next items.
void draw_marker_legend(const Context& context);
void draw_start_points(const Context& context, const Pane& pane, const Contours& contours);
void draw_tracks(const Context& context, const Pane& pane, const Tracks& tracks, int frame,
                 const Measurements* measurements);

// Mouse editing in the pane that is ImGui's last item. Each function returns whether it has taken the mouse.
bool edit_rings(Context& context, const Pane& pane, int frame);
bool edit_points(Context& context, const Pane& pane, int frame);
bool use_tool(Context& context, const Pane& pane);

// "suspect", and the reason on a second line if there is one.
std::string state_and_reason(const TrackedPoint& point);

// What the keys and the buttons do.
void finish_contour(Context& context, bool closed);
void delete_selected(Context& context);
void go_to_suspect(Context& context, bool backwards);
void go_to_place(Context& context, const TrackPlace& place);

}  // namespace ks::ui

#pragma once

#include "core/operations/detect.h"
#include "ui/pictures/pane.h"

// The panels for operations that learn.
namespace ks::ui {

inline constexpr Rgb object_colour = okabe_ito::sky_blue;
inline constexpr Rgb mistake_colour = okabe_ito::vermilion;
inline constexpr Rgb found_colour = okabe_ito::yellow;
inline constexpr Rgb for_colour = okabe_ito::orange;
inline constexpr Rgb against_colour = okabe_ito::sky_blue;

inline Footprint footprint_of(const Box& box, Point corner = {}) {
  return {box.x - corner.x, box.y - corner.y, box.x + box.width - corner.x, box.y + box.height - corner.y};
}

// The examples, the state of training and its settings.
void draw_learning_controls(Context& context);
// What training is doing or why it has failed, or else `advice`.
std::string training_hint(const Context& context, std::string advice);

// The marking tools, for the pane that is ImGui's last item. Each returns whether it has taken the mouse.
bool edit_boxes(Context& context, const Pane& pane, bool shows_found);
bool paint_strokes(Context& context, const Pane& pane);
void draw_own_boxes(const Context& context, const Pane& pane);
void draw_strokes(const Context& context, const Pane& pane);
// The smallest of the shown detections around that pixel; null if there is none.
const Detection* detection_at(const Shown& shown, Point pixel);

void draw_weights(const Context& context, const Detector& detector);
// Draws one level's scores, each at the middle of its window.
void draw_score_map(const Context& context, const Shown& shown, const Pane& pane, int level);
void draw_window_votes(Context& context, const Shown& shown, Point pixel);
void overlay_window_votes(const Context& context, const Shown& shown, const Pane& pane);
void draw_class_histograms(const Context& context, const TextureModel& model);
void draw_place_histogram(Context& context, const Shown& shown, Point pixel);

void draw_precision(Context& context);
void draw_classification(Context& context);

}  // namespace ks::ui

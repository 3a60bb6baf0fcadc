#pragma once

#include "ui/pictures/pane.h"

namespace ks::ui {

// In the pixels themselves, once they are large enough.
void draw_pixel_values(const Context& context, const Pane& pane, const Surface& surface);
// Of viridis, from 0 to `top`, in the pane's corner.
void draw_colour_scale(const Context& context, const Pane& pane, double top);
// Of the result's cells or tiles, or else of pixels.
void draw_grid(const Context& context, const Pane& pane);
// Shows which pixel, or which cell, the status bar and the inspector are about.
void outline_pixel(const Context& context, const Pane& pane, Point pixel);

// For the pane that is the last item. Returns whether the tool is in use.
bool drag_crop(Context& context, const Pane& pane);
// Likewise: pins a pixel, or drags a region. Returns whether that has the mouse.
bool point_at_pixels(Context& context, const Pane& pane);

}  // namespace ks::ui

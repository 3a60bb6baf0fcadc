#pragma once

#include "ui/pictures/pane.h"
#include "ui/widgets/plot.h"

namespace ks::ui {

// Prints each pixel's values inside it, once the pixels are large enough.
void draw_pixel_values(const Context& context, const Pane& pane, const Surface& surface);
// Draws a key in the picture's corner.
void draw_colour_key(const Context& context, const Pane& pane, const ColourKey& key);
// Draws the viridis scale, from `bottom` to `top`, in the pane's corner.
void draw_colour_scale(const Context& context, const Pane& pane, double top, double bottom = 0);
// Draws the borders of the result's cells or tiles, or else of pixels.
void draw_grid(const Context& context, const Pane& pane);
// Shows which pixel, or which cell, the status bar and the inspector are about.
void outline_pixel(const Context& context, const Pane& pane, Point pixel);

// The pixels between the place where the mouse was pressed and the place where it is.
Region dragged_region(const Pane& pane, Size picture);
// Handles the crop tool in the pane that is ImGui's last item. Returns whether the tool is in use.
bool drag_crop(Context& context, const Pane& pane);
// Whether a click on a pixel would open the inspector on it.
bool can_inspect(const Context& context);
// Opens the inspector on the pixel that was clicked, once no second click can follow.
void finish_pixel_click(Context& context);
// Pins a pixel or drags a region in the pane that is ImGui's last item. Returns whether it has taken the
// mouse.
bool point_at_pixels(Context& context, const Pane& pane);

}  // namespace ks::ui

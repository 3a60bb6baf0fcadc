#pragma once

#include <algorithm>

#include "ui/inspector/picture_canvas.h"
#include "ui/shell/context.h"

namespace ks::ui {

// A picture, as the viewport puts it on the screen.
struct Pane {
  Rect area;
  ImVec2 corner;  // the picture's top left corner, on the screen
  float zoom = 1;

  // Points have their pixels' centres at whole numbers.
  ImVec2 to_screen(Point point) const { return corner + vec(point.x + 0.5, point.y + 0.5) * zoom; }
  Point to_picture(ImVec2 screen) const {
    return {(screen.x - corner.x) / zoom - 0.5, (screen.y - corner.y) / zoom - 0.5};
  }
  Point mouse() const { return to_picture(ImGui::GetMousePos() + vec(0.5, 0.5)); }
  Rect visible_part(Size picture) const;
};

// The viewport's zoom counts the framebuffer's pixels, so that 1:1 is exact on any monitor.
inline float framebuffer_scale() {
  return ImGui::GetIO().DisplayFramebufferScale.x;
}

inline void set_zoom(Viewport& viewport, float zoom) {
  viewport.fit = false;
  viewport.zoom = std::clamp(zoom, least_zoom, greatest_zoom);
}

inline void fit_whole(Viewport& viewport) {
  viewport.fit = true;
  viewport.span = 0;
}

// Adjusts the viewport to the picture and the room. Call once a frame, before any pane is made.
void aim(Viewport& viewport, Size picture, ImVec2 room);
Pane pane_for(const Viewport& viewport, const Rect& area);

// Makes the pane ImGui's last item. The functions below apply to that pane.
void begin_pane(const Context& context, const char* name, const Pane& pane);
// Whether the pane was clicked, and not dragged.
bool clicked_in_place();
bool dragged_from_place();
// Zooms and pans, and finds the pixel under the cursor.
void end_pane(Context& context, const Pane& pane, bool may_pan);

// A line of text over the foot of a picture.
void hint(const Pane& pane, std::string_view words);
// Whether the pixels are large enough for their numbers to be written in them.
bool may_show_values(const Pane& pane);
// The width of a thin line over a picture.
float pen(const Context& context);
PictureCanvas canvas_on(const Context& context, const Pane& pane);

}  // namespace ks::ui

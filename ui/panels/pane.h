#pragma once

#include <algorithm>

#include "ui/context.h"

namespace ks::ui {

// One of the two pictures, as the camera puts it on the screen.
struct Pane {
  Rect area;
  ImVec2 corner;  // of the picture
  float zoom = 1;

  // Points have their pixels' centres at whole numbers.
  ImVec2 to_screen(Point point) const { return corner + vec(point.x + 0.5, point.y + 0.5) * zoom; }
  Point to_picture(ImVec2 screen) const {
    return {(screen.x - corner.x) / zoom - 0.5, (screen.y - corner.y) / zoom - 0.5};
  }
};

inline void set_zoom(Camera& camera, float zoom) {
  camera.fit = false;
  camera.zoom = std::clamp(zoom, 1.0F / 128, 256.0F);
}

ImU32 contour_colour(const Contour& contour, std::size_t index);
void draw_start_points(const Contours& contours, const Pane& pane);
void draw_tracked_points(const Context& context, int frame, const Pane& pane);

// For the pane that is the last item. Returns whether the rings have the mouse.
bool edit_rings(Context& context, WallRings rings, const Pane& pane);

}  // namespace ks::ui

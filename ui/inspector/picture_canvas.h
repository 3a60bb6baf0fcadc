#pragma once

#include <string_view>

#include "core/op/schedule.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/theme.h"

namespace ks::ui {

// Draws over a picture, in px from its top left corner. Marks have a dark edge, so that they show on any
// picture, and their colours therefore do not follow the theme.
struct PictureCanvas {
  ImDrawList& list;
  ImVec2 corner;  // where the picture's top left corner is on the screen
  float zoom;     // screen pixels for each of the picture's
  float stroke = em(1) / 8;

  ImVec2 at(double x, double y) const { return vec(corner.x + x * zoom, corner.y + y * zoom); }
  ImVec2 centre_of(double x, double y) const { return at(x + 0.5, y + 0.5); }
  // The part of the picture's plane that lies inside the clip rectangle.
  Footprint visible() const;

  void fill(const Footprint& area, ImU32 colour) const;
  // Draws an outline around the area, never too small to see.
  void outline(const Footprint& area, ImU32 colour) const;
  // Draws a label at a screen position. `anchor` is as for text_at.
  void label(ImVec2 position, ImVec2 anchor, std::string_view words, ImU32 colour) const;
};

inline constexpr ImU32 mark_edge = IM_COL32(0, 0, 0, 190);
inline constexpr ImU32 probe_mark = packed(okabe_ito::yellow);

inline Footprint square_at(double left, double top, double side) {
  return {left, top, left + side, top + side};
}

inline Footprint grown(const Footprint& area, double across, double down) {
  return {area.left - across, area.top - down, area.right + across, area.bottom + down};
}

}  // namespace ks::ui

#include <fmt/core.h>

#include <algorithm>

#include "ui/inspector/parts.h"
#include "ui/inspector/schedule_view.h"

namespace ks::ui {
namespace {

constexpr ImU32 own_colour = packed(okabe_ito::sky_blue);
constexpr ImU32 halo_colour = packed(okabe_ito::orange);
constexpr double finest = 4;  // screen pixels between lines, below which they would hide the picture

void draw_line(const PictureCanvas& canvas, ImVec2 from, ImVec2 to) {
  canvas.list.AddRectFilled(rounded(from) + vec(1, 1), rounded(to) + vec(2, 2), with_alpha(mark_edge, 0.45));
  canvas.list.AddRectFilled(rounded(from), rounded(to) + vec(1, 1), with_alpha(IM_COL32_WHITE, 0.6));
}

void draw_owner(const PictureCanvas& canvas, const std::vector<Footprint>& parts, Size halo) {
  for (const Footprint& part : parts) {
    const Footprint outer = grown(part, halo.width, halo.height);
    const ImU32 tint = with_alpha(halo_colour, 0.6);
    canvas.fill({outer.left, outer.top, outer.right, part.top}, tint);
    canvas.fill({outer.left, part.bottom, outer.right, outer.bottom}, tint);
    canvas.fill({outer.left, part.top, part.left, part.bottom}, tint);
    canvas.fill({part.right, part.top, outer.right, part.bottom}, tint);
  }
  for (const Footprint& part : parts) {
    canvas.fill(part, with_alpha(own_colour, 0.35));
    canvas.list.AddRect(rounded(canvas.at(part.left, part.top)),
                        rounded(canvas.at(part.right, part.bottom)) + vec(1, 1), own_colour, 0, 0,
                        canvas.stroke / 2);
  }
}

void draw_bands(const PictureCanvas& canvas, const Bands& bands, int width, int y) {
  if (bands.rows.height == 0) return;
  if (const std::optional<int> owner = owner_at(bands, y))
    draw_owner(canvas, {footprint_of(bands, *owner, width)}, {0, bands.rows.halo});
  const Footprint seen = canvas.visible();
  for (int band = 0; band < bands.count; ++band) {
    const Footprint part = footprint_of(bands, band, width);
    const double height = (std::min(part.bottom, seen.bottom) - std::max(part.top, seen.top)) * canvas.zoom;
    if (height >= finest) draw_line(canvas, canvas.at(0, part.bottom), canvas.at(width, part.bottom));
    if (height >= em(1.4F))
      canvas.label(canvas.at(0, part.top) + vec(2, 2), {0, 0}, fmt::format("thread {}", band),
                   IM_COL32_WHITE);
  }
}

// A line wherever one block's pieces end and another's begin.
void draw_borders(const PictureCanvas& canvas, const Tiling& tiling) {
  if (std::min(tiling.width * tiling.per_block, tiling.height) * canvas.zoom < finest) return;
  const Footprint seen = canvas.visible();
  const auto index = [](double place, double step, int count) {
    return static_cast<int>(std::clamp(place / step, 0.0, 1.0 * count));
  };
  const int left = index(seen.left, tiling.width, tiling.count.width);
  const int right = index(seen.right + tiling.width, tiling.width, tiling.count.width);
  const int top = index(seen.top, tiling.height, tiling.count.height);
  const int bottom = index(seen.bottom + tiling.height, tiling.height, tiling.count.height);
  const auto corner = [&](int column, int row) {
    return canvas.at(column * tiling.width, row * tiling.height);
  };
  for (int row = top; row <= bottom; ++row) draw_line(canvas, corner(left, row), corner(right, row));
  for (int column = left; column <= right; ++column) {
    if (tiling.per_block == 1) {
      draw_line(canvas, corner(column, top), corner(column, bottom));
      continue;
    }
    for (int row = top; row < bottom; ++row) {
      if ((row * tiling.count.width + column) % tiling.per_block == 0)
        draw_line(canvas, corner(column, row), corner(column, row + 1));
    }
  }
}

void draw_blocks(const PictureCanvas& canvas, const Launch& launch, int x, int y) {
  const Tiling& tiling = launch.tiling;
  if (tiling.width == 0) return;
  draw_borders(canvas, tiling);
  const std::optional<int> owner = owner_at(launch, x, y);
  if (!owner) return;
  draw_owner(canvas, footprints_of(launch, *owner), tiling.halo);
  const double top = std::floor((y + 0.5) / tiling.height) * tiling.height - tiling.halo.height;
  const double left = std::floor((x + 0.5) / tiling.width) * tiling.width - tiling.halo.width;
  const std::string name = launch.grid.height == 1 ? fmt::format("block {}", *owner)
                                                   : fmt::format("block ({}, {})", *owner % launch.grid.width,
                                                                 *owner / launch.grid.width);
  const bool fits_above = canvas.at(left, top).y - em(1.4F) >= canvas.list.GetClipRectMin().y;
  const double bottom = top + tiling.height + 2 * tiling.halo.height;
  canvas.label(fits_above ? canvas.at(left, top) - vec(0, 2) : canvas.at(left, bottom) + vec(0, 2),
               {0, fits_above ? 1.0F : 0.0F}, tiling.halo == Size{} ? name : name + " and its halo",
               IM_COL32_WHITE);
}

}  // namespace

void overlay_schedule(const PictureCanvas& canvas, const Schedule& schedule, int pass, Size picture, int x,
                      int y) {
  if (pass < 0 || pass >= schedule.passes()) return;
  if (schedule.bands.empty()) {
    draw_blocks(canvas, schedule.launches[pass], x, y);
  } else {
    draw_bands(canvas, schedule.bands[pass], picture.width, y);
  }
}

}  // namespace ks::ui

#include "ui/inspector/number_grids.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/inspector/picture_canvas.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

Rect cell_in(const Rect& area, Size cells, int column, int row) {
  const auto corner = [&](int x, int y) {
    return rounded(area.min +
                   vec(1.0 * area.width() * x / cells.width, 1.0 * area.height() * y / cells.height));
  };
  return {corner(column, row), corner(column + 1, row + 1)};
}

}  // namespace

void draw_numbers(const NumberGrid& grid, const Excerpt& part) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Rect area = take_row(static_cast<float>(part.size.height) * em(part.size.height <= 3 ? 2.0F : 1.25F));
  for (int y = part.top; y < part.top + part.size.height; ++y) {
    for (int x = part.left; x < part.left + part.size.width; ++x) {
      Rect cell = cell_in(area, part.size, x - part.left, y - part.top);
      cell.max = cell.max - vec(1, 1);
      list.AddRectFilled(cell.min, cell.max, grid.colour(x, y));
      fitted_text(list, cell, grid.number(x, y), ink_on(grid.colour(x, y)));
      if (x != part.whole.width / 2 || y != part.whole.height / 2) continue;
      list.AddRect(cell.min, cell.max, mark_edge, 0, 0, em(1) / 8 + 2);
      list.AddRect(cell.min, cell.max, probe_mark, 0, 0, em(1) / 8);
    }
  }
}

Excerpt choose_excerpt(std::span<const NumberGrid, 3> grids, Size whole) {
  constexpr int largest_in_full = 7;
  constexpr int excerpt_side = 5;
  const int longest = std::max(whole.width, whole.height);
  if (longest <= largest_in_full) return {whole};

  constexpr std::array signs{"×", "=", ""};
  const Size size{std::min(whole.width, excerpt_side), std::min(whole.height, excerpt_side)};
  const float gap = em(1);
  const float width = std::max(std::floor((ImGui::GetContentRegionAvail().x - 2 * gap) / 3), 1.0F);
  const float zoom = width / static_cast<float>(longest);
  Rect row = take_row(zoom * static_cast<float>(whole.height));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Excerpt part{whole, (whole.width - size.width) / 2, (whole.height - size.height) / 2, size};
  std::array<Rect, 3> areas;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const Rect area = areas.at(i) = row.cut_left(zoom * static_cast<float>(whole.width));
    text_at(row.cut_left(gap).centre(), {0.5F, 0.5F}, signs.at(i), colour::quiet_text);
    for (int y = 0; y < whole.height; ++y) {
      for (int x = 0; x < whole.width; ++x) {
        const Rect cell = cell_in(area, whole, x, y);
        list.AddRectFilled(cell.min, cell.max, grids[i].colour(x, y));
      }
    }
    if (!is_pointed_at(area)) continue;
    const ImVec2 place = (ImGui::GetMousePos() - area.min) * (1 / zoom);
    part.left = std::clamp(static_cast<int>(place.x) - size.width / 2, 0, whole.width - size.width);
    part.top = std::clamp(static_cast<int>(place.y) - size.height / 2, 0, whole.height - size.height);
  }
  const Footprint frame{1.0 * part.left, 1.0 * part.top, 1.0 * part.left + size.width,
                        1.0 * part.top + size.height};
  for (const Rect& area : areas) PictureCanvas{list, area.min, zoom, 1}.outline(frame, IM_COL32_WHITE);
  paragraph(fmt::format("The numbers below are the framed {} × {} of {} × {}. Point above to move the frame.",
                        size.width, size.height, whole.width, whole.height));
  return part;
}

}  // namespace ks::ui

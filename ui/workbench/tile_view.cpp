// A block's shared array, as it fills up.

#include <fmt/core.h>

#include "core/base/numbers.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

bool is_shared_array(const workbench::ArrayInfo& array) {
  return array.space == workbench::Space::shared && array.bytes >= array.element_bytes;
}

// The shared array that the warp has touched last, or else the largest.
std::size_t shown_array(const WarpView& view) {
  const workbench::Trace& trace = *view.trace;
  if (const workbench::TracedAccess* access = view.shown_access();
      access != nullptr && is_shared_array(trace.arrays[access->array]))
    return access->array;
  if (view.tile) return view.tile->array;
  return std::ranges::max_element(
             trace.arrays, {},
             [](const workbench::ArrayInfo& each) { return is_shared_array(each) ? each.bytes : 0; }) -
         trace.arrays.begin();
}

// A write of several elements at once keeps the bits of its first eight bytes.
std::uint64_t bits_in(const workbench::SharedWrite& write, const workbench::ArrayInfo& array,
                      std::size_t element) {
  const std::size_t skipped =
      std::max<std::size_t>(element * array.element_bytes, write.offset) - write.offset;
  return skipped < 8 ? write.value >> 8 * skipped : 0;
}

// A struct, such as a uchar4, goes by its first byte.
double shade_value(const workbench::ArrayInfo& array, std::uint64_t bits) {
  return array.kind == workbench::ElementKind::other ? static_cast<double>(bits & 255)
                                                     : parse_real(array.value_text(bits)).value_or(0);
}

TileContents contents_at(const workbench::Trace& trace, std::size_t index, std::size_t writes) {
  const workbench::ArrayInfo& array = trace.arrays[index];
  TileContents tile{index, writes,
                    std::vector<const workbench::SharedWrite*>(array.bytes / array.element_bytes)};
  for (const workbench::SharedWrite& write : std::span(trace.shared_writes).first(writes)) {
    for (std::size_t element = write.offset / array.element_bytes;
         write.array == index && element < tile.cells.size() &&
         element * array.element_bytes < write.offset + write.bytes;
         ++element)
      tile.cells[element] = &write;
  }
  tile.shades.resize(tile.cells.size());
  for (std::size_t element = 0; element < tile.cells.size(); ++element) {
    if (tile.cells[element] != nullptr)
      tile.shades[element] = shade_value(array, bits_in(*tile.cells[element], array, element));
  }
  // Levels of a picture look as they do there.
  const auto [least, most] = std::ranges::minmax(tile.shades);
  const double span =
      least >= 0 && most > 1 && most <= 255 ? 255 : std::max(most - std::min(least, 0.0), 1e-30);
  for (double& shade : tile.shades) shade = (shade - std::min(least, 0.0)) / span;
  return tile;
}

struct TileGrid {
  ImVec2 corner;
  std::size_t columns;
  float side;

  Rect cell(std::size_t element) const {
    const std::size_t row = element / columns;
    const ImVec2 from = rounded(corner + vec(element % columns, row) * side);
    const ImVec2 to = rounded(corner + vec(element % columns + 1, row + 1) * side);
    return {from, side >= 5 ? to - vec(1, 1) : to};
  }
};

TileGrid grid_for(const workbench::ArrayInfo& array, std::size_t count, const Rect& area) {
  std::size_t columns =
      array.sides.size() > 1 ? array.sides.back() : std::min<std::size_t>(count, count > 256 ? 32 : 16);
  if (array.sides.size() > 2 && columns <= 4)
    columns *= array.sides[array.sides.size() - 2];  // channels side by side
  const auto rows = static_cast<float>(divide_up(count, columns));
  return {area.min, columns,
          std::min({area.width() / static_cast<float>(columns), area.height() / rows, em(2)})};
}

void explain_cell(const Context& context, const workbench::Trace& trace, const TileContents& tile,
                  const TileGrid& grid) {
  const workbench::ArrayInfo& array = trace.arrays[tile.array];
  const ImVec2 place = (ImGui::GetMousePos() - grid.corner) * (1 / grid.side);
  if (!ImGui::IsItemHovered() || place.x < 0 || place.y < 0 || place.x >= static_cast<float>(grid.columns))
    return;
  const std::size_t element =
      static_cast<std::size_t>(place.y) * grid.columns + static_cast<std::size_t>(place.x);
  if (element >= tile.cells.size()) return;
  const std::string name = array.element_at(static_cast<std::int64_t>(element * array.element_bytes));
  const workbench::SharedWrite* write = tile.cells[element];
  tooltip(context, write == nullptr ? name + " has not been written"
                                    : fmt::format("{} = {}, written by thread {}", name,
                                                  array.value_text(bits_in(*write, array, element)),
                                                  trace.pass.block.place_text(write->thread)));
}

}  // namespace

bool has_tile(const workbench::Trace& trace) {
  return std::ranges::any_of(trace.arrays, is_shared_array);
}

void draw_tile(const Context& context, WarpView& view, Rect area) {
  const workbench::Trace& trace = *view.trace;
  const std::size_t index = shown_array(view);
  const std::size_t writes = trace.steps[view.step].shared_writes;
  const TileContents& tile = view.tile && view.tile->array == index && view.tile->writes == writes
                                 ? *view.tile
                                 : view.tile.emplace(contents_at(trace, index, writes));
  const workbench::ArrayInfo& array = trace.arrays[index];
  const auto written = tile.cells.size() - std::ranges::count(tile.cells, nullptr);
  std::string caption = fmt::format("{}: {} of {} written", array.declaration(), written, tile.cells.size());
  const bool takes_two_lines = area.width() < em(10);
  if (takes_two_lines)
    caption = fmt::format("{}\n{} written", shortened(array.declaration(), area.width()), written);
  area.cut_bottom(em(takes_two_lines ? 2.2F : 1.1F));
  if (area.width() < 1 || area.height() < 1) return;
  const TileGrid grid = grid_for(array, tile.cells.size(), area);
  text_at({area.min.x, grid.cell(tile.cells.size() - 1).max.y + em(0.2F)}, {0, 0},
          takes_two_lines ? caption : shortened(caption, area.width() + em(0.6F)), colour::quiet_text,
          context.fonts.small_font);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (std::size_t element = 0; element < tile.cells.size(); ++element) {
    const Rect cell = grid.cell(element);
    const int level = static_cast<int>(255 * tile.shades[element]);
    // No grey may be mistaken for an element that is unwritten.
    canvas.AddRectFilled(
        cell.min, cell.max,
        tile.cells[element] != nullptr ? IM_COL32(level, level, level, 255) : faded(colour::bad, 0.16F));
  }
  const workbench::TracedAccess* access = view.shown_access();
  for (int turn = 1; access != nullptr && access->array == index && turn <= workbench::warp_size; ++turn) {
    const int lane = (trace.lane() + turn) % workbench::warp_size;  // its own comes last, on top
    if (((access->lanes & ~access->faulty) >> lane & 1) == 0) continue;
    const Rect cell = grid.cell(access->offsets[lane] / array.element_bytes);
    canvas.AddRect(cell.min, cell.max, lane == trace.lane() ? colour::highlight : colour::accent, 0, 0,
                   pen(context));
  }
  ImGui::SetCursorScreenPos(area.min);
  ImGui::InvisibleButton("tile", area.size());
  context.mark("tile");
  explain_cell(context, trace, tile, grid);
}

}  // namespace ks::ui

// What the workbench draws over the pictures.

#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

constexpr std::size_t max_regions = 8000;

// Runs of marked squares of that side, joined with like runs of the row above.
std::vector<Region> regions_of(View<const std::uint16_t> marks, std::uint16_t kind, int side) {
  std::vector<Region> regions;
  std::map<std::pair<int, int>, std::size_t> above;
  for (int top = 0; top < marks.height && regions.size() <= max_regions; top += side) {
    const int bottom = std::min(top + side, marks.height) - 1;
    std::vector<bool> is_marked(divide_up(marks.width, side) + 1);
    for (int y = top; y <= bottom; ++y) {
      for (int x = 0; x < marks.width; ++x) {
        if ((marks(x, y) & kind) != 0) is_marked[x / side] = true;
      }
    }
    std::map<std::pair<int, int>, std::size_t> row;
    for (int first = 0, end = 0; end < std::ssize(is_marked); first = ++end) {
      while (is_marked[end]) ++end;
      if (end == first) continue;
      const auto same = above.find({first, end});
      if (same == above.end())
        regions.push_back({{1.0 * first * side, 1.0 * top}, {std::min(end * side, marks.width) - 1.0, 0}});
      regions[row[{first, end}] = same != above.end() ? same->second : regions.size() - 1].to.y = bottom;
    }
    above = std::move(row);
  }
  return regions;
}

const std::vector<Region>& marked_regions(MarkedPixels& known, const Buffer& marks, std::uint16_t kind) {
  if (known.marks.is(marks) && known.kind == kind) return known.regions;
  known = {marks, kind};
  // Marks that are too scattered to draw one by one are drawn coarser.
  for (int side = 1; side == 1 || known.regions.size() > max_regions; side *= 2)
    known.regions = regions_of(marks.view<const std::uint16_t>(), kind, side);
  return known.regions;
}

// At least that large on the screen, so that one pixel of a large picture shows.
Rect on_screen(const Pane& pane, const Region& region, float least = 0) {
  const ImVec2 from = pane.to_screen(region.from - Point{0.5, 0.5});
  const ImVec2 to = pane.to_screen(region.to + Point{0.5, 0.5});
  const ImVec2 more{std::max(least - (to.x - from.x), 0.0F) / 2, std::max(least - (to.y - from.y), 0.0F) / 2};
  return {from - more, to + more};
}

void mark_finding(const Context& context, const Pane& pane, bool is_input) {
  WorkbenchView& view = workbench_view(context);
  const workbench::Finding* finding = chosen_finding(context);
  if (finding == nullptr || finding->only_at || !view.shows_marks || !context.scene.draft.diagnostics.empty())
    return;
  const workbench::Report& report = *context.scene.kernel.check.report;
  const Buffer& marks = is_input ? report.input_marks : report.output_marks;
  const std::vector<Region>& regions =
      marked_regions(view.marked[is_input ? 1 : 0], marks, bit_of(finding->kind));
  // The picture is the same in either theme, and so are its marks.
  constexpr std::array inks{colour::bad.dark, colour::highlight.dark, colour::accent.dark};
  const ImU32 ink = packed(inks[static_cast<int>(finding->severity())]);
  const bool are_few = regions.size() <= 64;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  double marked = 0;
  for (const Region& region : regions)
    marked += (region.to.x - region.from.x + 1) * (region.to.y - region.from.y + 1);
  const Size size = marks.shape().size();
  // A tint over nearly all of the picture tells little, and would hide the picture and the warp.
  const float opacity = marked > 0.9 * size.width * size.height ? 0.1F
                        : context.view.pinned_pixel             ? 0.2F
                                                                : 0.3F;
  for (const Region& region : regions) {
    const Rect box = on_screen(pane, region, are_few ? em(0.25F) : 0);
    const bool is_small = are_few && std::min(box.width(), box.height()) < em(0.6F);
    canvas.AddRectFilled(box.min, box.max, faded(ink, is_small ? 0.9F : opacity));
    if (are_few) canvas.AddRect(box.min, box.max, ink, 0, 0, pen(context) * 0.7F);
    if (is_small && std::max(box.width(), box.height()) < em(0.6F))
      canvas.AddCircle(box.centre(), em(0.7F), ink, 0, pen(context));
  }
}

void mark_warp(const Context& context, const Pane& pane, bool is_input) {
  const WarpView& view = workbench_view(context).warp;
  if (!context.controls.follows_warp() || !view.trace || view.trace != context.scene.kernel.trace) return;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto tint = [&](Point pixel, Rgb ink, float opacity) {
    const Rect box = on_screen(pane, {pixel, pixel}, 1.5F);
    canvas.AddRectFilled(box.min, box.max, faded(packed(ink), pane.zoom < 3 ? 0.9F : opacity));
    if (pane.zoom >= 6) canvas.AddRect(box.min, box.max, packed(ink));
  };
  if (const std::optional<Region>& block = context.scene.kernel.block_pixels; block && !is_input) {
    const Rect box = on_screen(pane, *block);
    canvas.AddRect(box.min - vec(1, 1), box.max + vec(1, 1), packed(colour::accent.dark), 0, 0, pen(context));
  }
  for (const Point pixel : is_input ? view.read_pixels : view.written_pixels)
    tint(pixel, is_input ? colour::highlight.dark : colour::accent.dark, 0.3F);
  const workbench::TracedAccess* access = view.shown_access();
  if (access == nullptr) return;
  const workbench::ArrayInfo& array = view.trace->arrays[access->array];
  for (int lane = 0; lane < workbench::warp_size && array.row_pixels != 0 && (array.name == "in") == is_input;
       ++lane) {
    if ((access->lanes >> lane & 1) != 0)
      tint(pixel_at(array, access->offsets[lane]),
           (access->faulty >> lane & 1) != 0 ? colour::bad.dark : colour::accent.dark, 0.55F);
  }
}

}  // namespace

void draw_workbench_overlay(const Context& context, const Pane& pane, bool is_input) {
  if (context.controls.edited_stage != context.controls.shown_stage()) return;
  mark_finding(context, pane, is_input);
  mark_warp(context, pane, is_input);
}

}  // namespace ks::ui

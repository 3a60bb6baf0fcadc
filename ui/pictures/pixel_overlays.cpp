#include "ui/pictures/pixel_overlays.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "ui/results/result_view.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

Point whole_pixel(Point place, Size picture) {
  return clamped_to({std::floor(place.x + 0.5), std::floor(place.y + 0.5)}, picture);
}

// Converts a rectangle of the shown picture, which may be cropped and scaled already, to a crop of the file.
Crop crop_for(const CodeRegion& part, Size shown, const OpenedFile& file) {
  const auto across = [&](int x) {
    return static_cast<int>(std::int64_t{x} * file.info.size.width / shown.width);
  };
  const auto down = [&](int y) {
    return static_cast<int>(std::int64_t{y} * file.info.size.height / shown.height);
  };
  const Crop old = file.reading.crop.value_or(Crop{});
  return {
      old.x + across(part.left),
      old.y + down(part.top),
      {std::max(across(part.right) - across(part.left), 1), std::max(down(part.bottom) - down(part.top), 1)}};
}

void click_pixel(Context& context, Point pixel) {
  ViewSettings& view = context.view;
  const ImGuiIO& io = ImGui::GetIO();
  if (view.side_panel != SidePanel::none || context.controls.edits_kernel()) {
    view.pinned_pixel = view.pinned_pixel == pixel ? std::nullopt : std::optional(pixel);
  } else if (can_inspect(context) && io.MouseClickedLastCount[ImGuiMouseButton_Left] == 1) {
    // A double click fits the picture, which does nothing if it fits already.
    context.interaction.pixel_click = {
        pixel,
        ImGui::GetTime() + (view.viewport.fit && view.viewport.span == 0 ? 0 : io.MouseDoubleClickTime)};
  }
}

}  // namespace

bool can_inspect(const Context& context) {
  const std::optional<Shown>& shown = context.scene.shown;
  return context.view.side_panel == SidePanel::none && !context.controls.edits_kernel() && shown &&
         shown->problem.empty() && shown->parameters.operation().explain;
}

void finish_pixel_click(Context& context) {
  std::optional<PixelClick>& click = context.interaction.pixel_click;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !can_inspect(context)) click.reset();
  if (!click || ImGui::GetTime() < click->due) return;
  context.view.side_panel = SidePanel::inspector;
  context.view.pinned_pixel = click->pixel;
  context.controls.preferences.has_inspected = true;
  click.reset();
}

Region dragged_region(const Pane& pane, Size picture) {
  const Point from =
      whole_pixel(pane.to_picture(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]), picture);
  const Point to = whole_pixel(pane.mouse(), picture);
  return {{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}};
}

bool drag_crop(Context& context, const Pane& pane) {
  if (context.interaction.tool != Tool::crop || !context.scene.file) return false;
  if (!ImGui::IsItemActive()) hint(pane, "Drag over the part to keep");
  if ((!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) || !dragged_from_place() ||
      !ImGui::IsMousePosValid())
    return true;
  const Region region = dragged_region(pane, context.view.viewport.picture);
  ImGui::GetWindowDrawList()->AddRect(pane.to_screen(region.from - Point{0.5, 0.5}),
                                      pane.to_screen(region.to + Point{0.5, 0.5}), packed(okabe_ito::yellow),
                                      0, 0, pen(context));
  if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return true;
  try {
    context.document.set_crop(crop_for(region.pixels(), context.view.viewport.picture, *context.scene.file));
    context.interaction.take_up(Tool::none);
  } catch (const Error& error) {
    context.interaction.flash = error.what();
  }
  return true;
}

void draw_pixel_values(const Context& context, const Pane& pane, const Surface& surface) {
  const Shape& shape = surface.shape();
  const float line = context.fonts.small_font->FontSize;
  const float widest =
      line * (shape.type == ValueType::u32 ? 6.5F : 1.2F + static_cast<float>(bytes_of(shape.type)));
  if (pane.zoom < std::max(widest, line * static_cast<float>(shape.channels) * 1.1F)) return;
  const Point first = whole_pixel(pane.to_picture(pane.area.min), shape.size());
  const Point last = whole_pixel(pane.to_picture(pane.area.max), shape.size());
  const int count = static_cast<int>(last.x - first.x) + 1;
  for (int y = static_cast<int>(first.y); y <= last.y; ++y) {
    const std::vector<double> values = surface.read_row(static_cast<int>(first.x), y, count);
    for (int i = 0; i < std::ssize(values); ++i) {
      const int column = i / shape.channels;
      const ImVec2 centre = pane.to_screen({first.x + column, 1.0 * y}) +
                            vec(0, line * (i % shape.channels - (shape.channels - 1) / 2.0));
      const std::string number = fmt::format("{:.0f}", values[i]);
      // White on a dark patch reads on any colour.
      const ImVec2 half = vec(0.3F * line * static_cast<float>(number.size()) + 1, line / 2);
      ImGui::GetWindowDrawList()->AddRectFilled(rounded(centre - half), rounded(centre + half),
                                                IM_COL32(0, 0, 0, 130));
      text_at(centre, {0.5F, 0.5F}, number, IM_COL32_WHITE, context.fonts.small_font);
    }
  }
}

void draw_colour_key(const Context& context, const Pane& pane, const ColourKey& key) {
  ImGui::PushFont(context.fonts.small_font);
  const ImVec2 padding = vec(em(0.4F), em(0.3F));
  // It stands above the picture if there is room.
  const ImVec2 picture = pane.visible_part(context.view.viewport.picture).min;
  const ImVec2 corner =
      picture + (picture.y - pane.area.min.y > em(2) ? vec(0, -em(1.8F)) : vec(em(0.4F), em(0.4F)));
  const Rect box{corner, corner + vec(key.width(), ImGui::GetFontSize()) + padding * 2};
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour::panel, em(0.3F));
  context.mark("colour scale", box);
  key.draw(corner + padding);
  ImGui::PopFont();
}

void draw_colour_scale(const Context& context, const Pane& pane, double top, double bottom) {
  draw_colour_key(context, pane,
                  {fmt::format("{:g}", bottom), fmt::format("{:.3g} or more", top),
                   [](double share) { return viridis().at(std::lround(255 * share)); }});
}

void draw_grid(const Context& context, const Pane& pane) {
  if (!context.view.grid || !context.scene.shown) return;
  const Size picture = context.view.viewport.picture;
  Size cell = context.scene.shown->kind->grid(picture);
  if (cell == Size{}) cell = {1, 1};
  const ImVec2 step = vec(cell.width, cell.height) * pane.zoom;
  if (std::min(step.x, step.y) < 4) return;
  const Rect part = pane.visible_part(picture);
  const float width = std::round(pen(context) / 2);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto lines = [&](float corner, float spacing, float from, float to,
                         const std::function<Rect(float)>& line_at) {
    for (auto i = static_cast<int>(std::ceil((from - corner) / spacing));
         corner + static_cast<float>(i) * spacing < to; ++i) {
      const Rect line = line_at(std::round(corner + static_cast<float>(i) * spacing));
      canvas.AddRectFilled(line.min, line.max, packed(okabe_ito::sky_blue, 128));
    }
  };
  lines(pane.corner.x, step.x, part.min.x, part.max.x,
        [&](float x) { return Rect{{x, part.min.y}, {x + width, part.max.y}}; });
  lines(pane.corner.y, step.y, part.min.y, part.max.y,
        [&](float y) { return Rect{{part.min.x, y}, {part.max.x, y + width}}; });
}

void outline_pixel(const Context& context, const Pane& pane, Point pixel) {
  const auto result = shown_view(context);
  const double side = result ? result->value_side() : 1;
  const ImVec2 corner =
      pane.to_screen({std::floor(pixel.x / side) * side - 0.5, std::floor(pixel.y / side) * side - 0.5});
  const ImVec2 size = vec(side, side) * pane.zoom;
  const ImVec2 margin = vec(1, 1) * std::max(1.0F, (em(0.5F) - size.x) / 2);
  ImGui::GetWindowDrawList()->AddRect(rounded(corner - margin), rounded(corner + size + margin),
                                      packed(okabe_ito::vermilion), 0, 0, 1.1F * pen(context));
}

bool point_at_pixels(Context& context, const Pane& pane) {
  Interaction& interaction = context.interaction;
  ViewSettings& view = context.view;
  const Size picture = view.viewport.picture;
  if (drag_crop(context, pane)) return true;
  if (interaction.tool != Tool::region_a && interaction.tool != Tool::region_b) {
    if (clicked_in_place() && is_inside(pane.mouse(), picture))
      click_pixel(context, whole_pixel(pane.mouse(), picture));
    return false;
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left) && ImGui::IsMousePosValid()) {
    view.regions[interaction.tool == Tool::region_a ? 0 : 1] = dragged_region(pane, picture);
  }
  if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left))
    interaction.tool = interaction.tool == Tool::region_a && !view.regions[1] ? Tool::region_b : Tool::none;
  return true;
}

}  // namespace ks::ui

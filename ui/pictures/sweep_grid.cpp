#include <fmt/core.h>

#include "core/op/sweep.h"
#include "ui/figures/figures.h"
#include "ui/panels/panels.h"
#include "ui/pictures/layers.h"
#include "ui/results/result_view.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void draw_field_buttons(Context& context, const Rect& bar) {
  ImGui::SetCursorScreenPos(bar.min + vec(em(0.5F), em(0.3F)));
  ImGui::AlignTextToFramePadding();
  const Parameters& parameters = context.controls.current();
  heading(context, context.is_figure ? parameters.operation().title : "Sweep");
  if (context.is_figure) return;
  for (const Field& field : parameters.operation().fields) {
    if (!parameters.uses(field) || sweep_values(parameters, field).empty()) continue;
    ImGui::SameLine();
    if (button(context, field.label.c_str(), field.help, field.name == context.view.swept_field))
      context.view.swept_field = field.name;
  }
  ImGui::SameLine(0, em(1));
  const std::string remark =
      view_of(context.controls.shown().defaults().result_kind())->sweep_remark(context);
  text(shortened(remark, bar.max.x - ImGui::GetCursorScreenPos().x), colour::quiet_text);
}

// The number of columns that makes the pictures largest.
int columns_for(int count, ImVec2 room, Size picture, float label_height) {
  int best = 1;
  float largest = 0;
  for (int columns = 1; columns <= count; ++columns) {
    const float zoom = std::min(room.x / static_cast<float>(columns * picture.width),
                                (room.y / static_cast<float>(divide_up(count, columns)) - label_height) /
                                    static_cast<float>(picture.height));
    if (zoom > largest) best = columns;
    largest = std::max(largest, zoom);
  }
  return best;
}

// Draws one value's picture, and returns whether the user chose it.
bool draw_cell(Context& context, const Field& field, std::size_t index, Rect area, float label_height) {
  const Sweep& sweep = context.scene.sweep;
  const std::string value = describe_value(field, sweep.values[index]);
  area.cut_bottom(label_height);
  const Pane pane = pane_for(context.view.viewport, area);
  begin_pane(context, fmt::format("sweep {}", value).c_str(), pane);
  std::string words = fmt::format("{} {} {}", field.label, value, field.unit);
  if (index >= sweep.cells.size()) {
    message_in(area, "Computing…");
  } else if (const Sweep::Cell& cell = sweep.cells[index]; cell.problem.empty()) {
    Pane enlarged = pane;
    enlarged.zoom *= static_cast<float>(cell.thinning);
    draw_layer(context, enlarged, cell.layer);
    if (index == 0 && context.is_figure) draw_scale_bar(context, pane);
    const std::string time = "    " + format_duration(cell.milliseconds);
    if (!context.is_figure && width_of(words + time) < area.width()) words += time;
    if (cell.thinning > 1) words += fmt::format("    1 pixel in {}", cell.thinning * cell.thinning);
  } else {
    message_in(area, cell.problem, colour::bad);
  }
  const bool current = !context.is_figure && context.controls.current().get(field) == sweep.values[index];
  const Rect part = pane.visible_part(context.view.viewport.picture);
  if (current || ImGui::IsItemHovered())
    ImGui::GetWindowDrawList()->AddRect(part.min, part.max, current ? colour::accent : colour::text, 0, 0,
                                        1.5F * pen(context));
  const bool chosen = clicked_in_place();
  end_pane(context, pane, true);
  text_at({area.centre().x, part.max.y + label_height / 2}, {0.5F, 0.5F}, shortened(words, area.width()),
          current ? colour::accent : colour::text);
  return chosen;
}

}  // namespace

void draw_sweep(Context& context, const Rect& bar, const Rect& area) {
  const Scene& scene = context.scene;
  // The scene's sweep follows the controls one frame later.
  const bool in_step = context.view.swept_field == scene.controls.view.swept_field &&
                       &context.controls.current().operation() == &scene.controls.current().operation();
  draw_field_buttons(context, bar);
  const int count = static_cast<int>(scene.sweep.values.size());
  if (!in_step || !scene.shown) return;
  if (count == 0) return draw_problem(context, area);

  const Field& field = scene.controls.current().operation().field(scene.controls.view.swept_field);
  const float label_height = em(1.6F);
  const int columns = columns_for(count, area.size(), scene.shown->input.size(), label_height);
  ImVec2 step = vec(std::floor(area.width() / static_cast<float>(columns)),
                    std::floor(area.height() / static_cast<float>(divide_up(count, columns))));
  const ImVec2 gaps = vec(em(0.4F), label_height);
  aim(context.view.viewport, scene.shown->input.size(), step - gaps);
  if (context.is_figure) {
    const Pane pane = pane_for(context.view.viewport, {area.min, area.min + step - gaps});
    step.y = pane.visible_part(context.view.viewport.picture).height() + label_height;
  }
  const ImVec2 size = step - vec(gaps.x, 0);
  context.mark("sweep",
               {area.min, {area.max.x, area.min.y + step.y * static_cast<float>(divide_up(count, columns))}});
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const ImVec2 corner =
        area.min + vec(step.x * static_cast<float>(i % columns), step.y * static_cast<float>(row));
    if (!draw_cell(context, field, i, {corner, corner + size}, label_height)) continue;
    context.controls.current().set(field, scene.sweep.values[i]);
    context.view.swept_field.clear();
  }
  context.interaction.hovered.reset();
}

}  // namespace ks::ui

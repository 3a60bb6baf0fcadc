// Lays the pictures out, with their captions.
#include <fmt/core.h>

#include "core/base/text.h"
#include "ui/figures/figures.h"
#include "ui/panels/panels.h"
#include "ui/pictures/layers.h"
#include "ui/pictures/pixel_overlays.h"
#include "ui/results/result_view.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench.h"

namespace ks::ui {
namespace {

void draw_caption(const Context& context, const Rect& bar, const Caption& caption) {
  if (bar.width() < em(3)) return;
  ImGui::SetCursorScreenPos(bar.min + vec(em(0.5F), em(0.3F)));
  ImGui::AlignTextToFramePadding();
  heading(context, shortened(caption.title, bar.width() - em(1)));
  ImGui::SameLine();
  if (bar.max.x - ImGui::GetCursorScreenPos().x < em(2)) return;
  text(shortened(caption.detail, bar.max.x - ImGui::GetCursorScreenPos().x), caption.colour);
  tooltip(context, caption.detail);
}

void draw_zoom_tools(Context& context, const Rect& tools) {
  const Viewport& viewport = context.view.viewport;
  text_at({tools.min.x + em(3.4F), tools.centre().y}, {1, 0.5F}, fmt::format("{:.0f}%", viewport.zoom * 100),
          colour::quiet_text);
  ImGui::SetCursorScreenPos(tools.min + vec(em(4), em(0.3F)));
  if (button(context, "Fit", "Show the whole picture (F). The wheel zooms, and dragging pans.",
             viewport.fit && viewport.span == 0))
    shortcut("Fit").run(context);
  ImGui::SameLine();
  if (button(context, "1:1", "One pixel of the picture for each of the screen (0)", viewport.zoom == 1))
    shortcut("Actual size").run(context);
}

Caption reference_caption(const Context& context, const Shown& shown) {
  const auto result = shown_view(context);
  if (const std::optional<Caption> own = result ? result->left_caption(context, shown) : std::nullopt)
    return *own;
  if (shown.analysis.reference)
    return {shown.analysis.reference_is_derived ? "Input" : "Reference", shown.analysis.reference_label,
            colour::highlight};
  if (!shown.earlier_stages.empty()) return {"Input", "after " + shown.earlier_stages};
  return {"Input", fmt::format("{} × {} px, {}", shown.input.width, shown.input.height,
                               shown.input.channels == 1 ? "grey" : "RGB")};
}

Caption result_caption(const Context& context, const Shown& shown) {
  const auto result = shown_view(context);
  if (const std::optional<Caption> own = result ? result->right_caption(context) : std::nullopt) return *own;
  const std::string& title = context.controls.shown().operation().title;
  if (context.is_figure)
    return {title, shown.parameters.model() ? "" : without_dashes(shown.parameters.flags())};
  const bool slow =
      context.scene.preview.computing && ImGui::GetTime() - context.interaction.computing_since >= busy_delay;
  if (!slow && can_inspect(context) && !context.controls.preferences.has_inspected && !context.scene.lesson &&
      !context.interaction.projector)
    return {title, "Click a pixel to see its arithmetic", colour::accent};
  return {title, slow ? "computing…" : shown.variant->name};
}

Caption difference_caption(const Context& context, const Shown& shown) {
  const std::optional<Mismatch>& mismatch = shown.analysis.mismatch;
  if (!mismatch || !mismatch->problem.empty()) return {"Difference", ""};
  return {"Difference", fmt::format("× {:.0f}, from {}", context.view.difference_gain,
                                    shown.analysis.reference ? shown.analysis.reference_label : "the input")};
}

// Draws the grid and handles the mouse. The pane must be ImGui's last item.
void finish_pixels(Context& context, const Pane& pane, bool has_mouse = false) {
  draw_grid(context, pane);
  end_pane(context, pane, !(has_mouse || point_at_pixels(context, pane)));
}

void draw_wipe(Context& context, const Pane& pane) {
  begin_pane(context, "output", pane);
  bool& dragging = context.interaction.drags_wipe;
  float& share = context.view.wipe;
  const float mouse = ImGui::GetMousePos().x;
  const bool over_divider = ImGui::IsItemHovered() &&
                            std::abs(mouse - std::lerp(pane.area.min.x, pane.area.max.x, share)) < em(0.8F);
  dragging = ImGui::IsItemActivated() ? over_divider
                                      : dragging && (ImGui::IsItemActive() || ImGui::IsItemDeactivated());
  if (dragging && ImGui::IsMousePosValid())
    share = std::clamp((mouse - pane.area.min.x) / pane.area.width(), 0.0F, 1.0F);
  if (over_divider || dragging) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  Rect right = pane.area;
  const Rect left = right.cut_left(std::round(share * pane.area.width()));
  for (const auto& [part, draw] : {std::pair(left, &draw_reference), std::pair(right, &draw_output)}) {
    ImGui::PushClipRect(part.min, part.max, true);
    draw(context, pane);
    ImGui::PopClipRect();
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 knob{right.min.x, pane.area.centre().y};
  canvas.AddLine({knob.x, pane.area.min.y}, {knob.x, pane.area.max.y}, colour::accent, pen(context));
  if (!context.is_figure) canvas.AddCircleFilled(knob, em(0.55F), colour::accent);
  context.mark("wipe", {knob, knob});
  finish_pixels(context, pane, dragging);
}

void draw_mismatch(const Context& context, const Shown& shown, const Pane& pane) {
  const std::optional<Mismatch>& mismatch = shown.analysis.mismatch;
  if (mismatch && mismatch->picture) {
    draw_difference(context, pane, mismatch->picture);
    draw_colour_scale(context, pane, 255 / (context.view.difference_gain * mismatch->levels_per_unit));
  } else if (mismatch) {
    message_in(pane.area, mismatch->problem + ". Pin a result, or open a file, under Compare.");
  }
}

void draw_pair(Context& context, const Shown& shown, const Pane& left, const Pane& right) {
  const bool difference = context.view.layout == Layout::difference;
  begin_pane(context, "input", left);
  (difference ? draw_output : draw_reference)(context, left);
  finish_pixels(context, left);
  begin_pane(context, "output", right);
  difference ? draw_mismatch(context, shown, right) : draw_output(context, right);
  finish_pixels(context, right);
}

void draw_hints(const Context& context, const Shown& shown, std::span<const Pane> panes) {
  const std::optional<Mismatch>& mismatch = shown.analysis.mismatch;
  if (context.interaction.tool == Tool::region_a || context.interaction.tool == Tool::region_b) {
    hint(panes.front(),
         fmt::format("Drag over region {}", context.interaction.tool == Tool::region_a ? "A" : "B"));
  } else if (mismatch && mismatch->problem.empty()) {
    Pane last = panes.back();
    if (context.is_figure && panes.size() == 1) last.area.cut_bottom(em(2.2F));  // for the scale bar
    hint(last, mismatch->differing == 0
                   ? fmt::format("All {} values agree", mismatch->values)
                   : fmt::format("{} of {} values differ, by up to {:.4g}", mismatch->differing,
                                 mismatch->values, mismatch->largest));
  } else if (mismatch && context.view.layout != Layout::difference && !context.is_figure) {
    hint(panes.back(), mismatch->problem);
  }
}

// Draws the overlays and the outlines. Call after the panes, which find the pixel under the cursor.
void annotate(const Context& context, const Shown& shown, std::span<const Pane> panes) {
  const bool edits_kernel = context.controls.edits_kernel();
  if (!shown.problem.empty() && !edits_kernel) return;
  const std::optional<Point>& pinned = context.view.pinned_pixel;
  for (const Pane& pane : panes) {
    ImGui::PushClipRect(pane.area.min, pane.area.max, true);
    if (edits_kernel) {
      draw_workbench_overlay(context, pane,
                             &pane == &panes.front() && context.view.layout == Layout::side_by_side);
    } else {
      draw_side_overlay(context, pane, &pane == &panes.front());
    }
    if (pinned && (edits_kernel || context.view.side_panel != SidePanel::none))
      outline_pixel(context, pane, *pinned);
    if (context.interaction.hovered) outline_pixel(context, pane, *context.interaction.hovered);
    ImGui::PopClipRect();
  }
  draw_hints(context, shown, panes);
}

// A user's kernel may give a picture of another size.
Size covering_size(const Context& context, const Shown& shown) {
  const bool may_differ = shown.parameters.operation().kernel_file && shown.problem.empty();
  const Shape& output = may_differ ? context.surfaces.output.shape() : shown.input;
  return {std::max(shown.input.width, output.width), std::max(shown.input.height, output.height)};
}

std::string_view empty_state(const Scene& scene) {
  if (!scene.opening.empty()) return "Opening…";
  return scene.preview.computing
             ? "Computing…"
             : "Open a picture or a clip with Ctrl+O, drop one here, or choose one under Samples.";
}

struct Halves {
  std::array<Rect, 2> captions;
  std::array<Rect, 2> panes;
};

// `bar` lies above `area`, and ends before the zoom tools. The panes are stacked if that shows them larger.
Halves halve(Size picture, Rect bar, Rect area, bool may_stack) {
  const float width = std::floor((area.width() - em(0.5F)) / 2);
  const float height = std::floor((area.height() - bar.height()) / 2);
  const auto zoom_in = [&](float across, float down) {
    return std::min(across / static_cast<float>(picture.width), down / static_cast<float>(picture.height));
  };
  if (may_stack && zoom_in(area.width(), height) > 1.05F * zoom_in(width, area.height())) {
    const Rect upper = area.cut_top(height);
    const Rect lower = area.cut_bottom(height);
    return {{bar, {{bar.min.x, area.min.y}, area.max}}, {upper, lower}};
  }
  const Rect left = bar.cut_left(std::min(area.centre().x - bar.min.x, bar.width()));
  return {{left, bar}, {Rect(area).cut_left(width), Rect(area).cut_right(width)}};
}

}  // namespace

void draw_pictures(Context& context) {
  const Rect whole = remaining_area();
  Rect area = whole;
  draw_stage(context, area);
  context.mark("pictures", area);
  context.interaction.hovered.reset();
  // A viewport that a workspace has just set is for the picture that is on its way.
  if (!context.scene.shown || (context.view.viewport.picture == Size{} && context.scene.preview.computing &&
                               !context.controls.playing && !context.scene.camera)) {
    message_in(area, empty_state(context.scene));
    return;
  }
  const Shown& shown = *context.scene.shown;
  Rect bar = area.cut_top(em(2.1F));
  const float gap = em(0.5F);
  area.cut_left(gap);
  area.cut_right(gap);
  area.cut_bottom(gap);
  const bool has_tools = !context.is_figure && (!context.interaction.projector || area.width() > em(30) ||
                                                area.height() > area.width());
  if (has_tools) draw_zoom_tools(context, bar.cut_right(buttons_width({"Fit", "1:1"}) + em(4.5F)));
  if (!context.view.swept_field.empty()) {
    context.interaction.pane_size = {whole.width(), whole.height()};
    draw_sweep(context, bar, area);
    return;
  }

  const auto result = shown_view(context);
  const bool own_panes = result && result->has_own_panes();
  const Layout layout = own_panes ? Layout::side_by_side : context.view.layout;
  const Size picture = covering_size(context, shown);
  Halves halves =
      halve(picture, bar, area, context.interaction.projector && layout != Layout::wipe && !own_panes);
  if (layout == Layout::wipe) halves.panes = {area, area};
  draw_caption(
      context, halves.captions[0],
      layout == Layout::difference ? result_caption(context, shown) : reference_caption(context, shown));
  draw_caption(
      context, halves.captions[1],
      layout == Layout::difference ? difference_caption(context, shown) : result_caption(context, shown));

  Viewport& viewport = context.view.viewport;
  const ImVec2 room = halves.panes[0].size();
  context.interaction.pane_size = {room.x, room.y};
  aim(viewport, picture, room);
  const std::array panes{pane_for(viewport, halves.panes[0]), pane_for(viewport, halves.panes[1])};
  if (own_panes) {
    result->draw_panes(context, shown, panes[0], panes[1]);
  } else {
    layout == Layout::wipe ? draw_wipe(context, panes[0]) : draw_pair(context, shown, panes[0], panes[1]);
    annotate(context, shown, std::span(panes).first(layout == Layout::wipe ? 1 : 2));
  }
  if (context.is_figure) draw_scale_bar(context, panes[0], may_show_values(panes[0]));
}

bool shows_two_panes(const Context& context) {
  const auto result = shown_view(context);
  return context.view.layout != Layout::wipe || (result && result->has_own_panes());
}

}  // namespace ks::ui

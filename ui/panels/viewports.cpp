#include <fmt/core.h>

#include <cmath>

#include "ui/panels/pane.h"
#include "ui/panels/panels.h"
#include "ui/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// The camera's zoom counts the framebuffer's pixels, so that 1:1 is exact on any monitor.
float framebuffer_scale() {
  return ImGui::GetIO().DisplayFramebufferScale.x;
}

void aim(Camera& camera, Size picture, ImVec2 room) {
  if (camera.picture != picture) camera = {.centre = {}, .picture = picture};
  if (camera.fit) {
    const ImVec2 size = vec(picture.width, picture.height);
    set_zoom(camera, std::min(room.x / size.x, room.y / size.y) * framebuffer_scale());
    camera.fit = true;
    camera.centre = {size.x / 2, size.y / 2};
  }
  camera.centre = {std::clamp<double>(camera.centre.x, 0, picture.width),
                   std::clamp<double>(camera.centre.y, 0, picture.height)};
}

Pane pane_for(const Camera& camera, const Rect& area) {
  const float zoom = camera.zoom / framebuffer_scale();
  return {area, rounded(area.centre() - vec(camera.centre.x, camera.centre.y) * zoom), zoom};
}

Rect visible_part(const Pane& pane, Size picture) {
  const ImVec2 end = rounded(pane.corner + vec(picture.width, picture.height) * pane.zoom);
  return {{std::max(pane.corner.x, pane.area.min.x), std::max(pane.corner.y, pane.area.min.y)},
          {std::min(end.x, pane.area.max.x), std::min(end.y, pane.area.max.y)}};
}

// Has `draw` called at this point of ImGui's own drawing.
void with_shader(const Context& context, const Pane& pane,
                 const std::function<void(const Placement&)>& draw) {
  const float scale = framebuffer_scale();
  const Rect part = visible_part(pane, context.view.camera.picture);
  const auto whole = [&](float position) { return static_cast<int>(position * scale); };
  const Placement placement{pane.corner.x * scale, pane.corner.y * scale, pane.zoom * scale,
                            whole(part.min.x),     whole(part.min.y),     whole(part.max.x),
                            whole(part.max.y)};
  context.gl_calls.emplace_back([draw, placement] { draw(placement); });
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        (*static_cast<std::function<void()>*>(command->UserCallbackData))();
      },
      &context.gl_calls.back());
  canvas.AddCallback(ImDrawCallback_ResetRenderState,
                     nullptr);  // NOLINT(performance-no-int-to-ptr): ImGui's marker
}

void draw_pixels(const Context& context, const Pane& pane, const Surface& pixels, float brightness = 1) {
  with_shader(context, pane, [&renderer = context.renderer, &pixels, brightness](const Placement& placement) {
    renderer.draw_pixels(pixels, placement, brightness);
  });
}

// A line of text over the foot of a picture.
void hint(const Pane& pane, std::string_view words) {
  const ImVec2 half = vec(width_of(words) / 2 + em(0.7F), em(0.9F));
  const ImVec2 centre{pane.area.centre().x, pane.area.max.y - em(1.8F)};
  ImGui::GetWindowDrawList()->AddRectFilled(rounded(centre - half), rounded(centre + half),
                                            IM_COL32(29, 31, 36, 230), em(0.4F));
  text_at(centre, {0.5F, 0.5F}, words, colour::text);
}

void draw_tracks(const Context& context, const Shown& shown, const Pane& pane) {
  const TrackingState& tracking = context.scene.tracking;
  if (!context.scene.is_clip()) {
    message_in(pane.area,
               "Tracking needs a clip. Open one with Ctrl+O, or choose the simulated heart under Samples.");
    return;
  }
  draw_pixels(context, pane, context.surfaces.input);
  draw_tracked_points(context, shown.frame, pane);
  if (tracking.tracks.start.empty()) {
    hint(pane, "Drag the two rings at the left onto the wall");
  } else if (shown.frame >= std::ssize(tracking.tracks.frames)) {
    hint(pane, tracking.running ? "Tracking has not reached this frame yet" : "This frame was not tracked");
  }
}

void draw_output(const Context& context, const Shown& shown, const Pane& pane) {
  const PictureRenderer& renderer = context.renderer;
  const Surface& output = context.surfaces.output;
  if (!shown.problem.empty()) {
    message_in(pane.area, shown.problem, colour::bad);
    context.mark("problem", pane.area);
  } else if (const auto* map = context.shown_as<LabelMap>()) {
    with_shader(context, pane, [&renderer, &output, labels = *map](const Placement& at) {
      renderer.draw_labels(output, labels, at);
    });
  } else if (const auto* field = context.shown_as<GlyphField>()) {
    const bool over = context.view.glyphs_over_picture;
    const GlyphLook look{*field, shown.glyphs_from_blocks, context.view.glyph_gain,
                         over ? okabe_ito::yellow : Rgb{255, 255, 255}};
    draw_pixels(context, pane, context.surfaces.input, over ? 0.6F : 0);
    with_shader(context, pane,
                [&renderer, &output, look](const Placement& at) { renderer.draw_glyphs(output, look, at); });
  } else if (context.shown_as<PointTracks>() != nullptr) {
    draw_tracks(context, shown, pane);
  } else {
    draw_pixels(context, pane, output);
  }
}

// For the pane that is the last item.
void navigate(ViewState& view, const Pane& pane, bool may_pan) {
  const ImGuiIO& io = ImGui::GetIO();
  Camera& camera = view.camera;
  if (may_pan && ImGui::IsItemActive() && length(io.MouseDelta) > 0) {
    camera.fit = false;
    camera.centre = {camera.centre.x - io.MouseDelta.x / pane.zoom,
                     camera.centre.y - io.MouseDelta.y / pane.zoom};
  }
  if (!ImGui::IsItemHovered()) return;
  const Point under = pane.to_picture(io.MousePos + vec(0.5, 0.5));
  if (is_inside(under, camera.picture)) view.hovered = {std::floor(under.x + 0.5), std::floor(under.y + 0.5)};
  if (may_pan && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) camera.fit = true;
  if (io.MouseWheel != 0) {
    set_zoom(camera, camera.zoom * std::pow(1.25F, io.MouseWheel));
    const ImVec2 offset =
        (io.MousePos + vec(0.5, 0.5) - pane.area.centre()) * (framebuffer_scale() / camera.zoom);
    camera.centre = {under.x + 0.5 - offset.x, under.y + 0.5 - offset.y};
  }
}

// Shows on both pictures which pixel, or which cell, the status bar is about.
void outline_hovered(const Context& context, Point pixel, const Pane& pane) {
  const auto* field = context.shown_as<GlyphField>();
  const double side = field != nullptr ? field->cell : 1;
  const ImVec2 corner =
      pane.to_screen({std::floor(pixel.x / side) * side - 0.5, std::floor(pixel.y / side) * side - 0.5});
  const ImVec2 size = vec(side, side) * pane.zoom;
  const ImVec2 margin = vec(1, 1) * std::max(1.0F, (em(0.5F) - size.x) / 2);
  ImGui::PushClipRect(pane.area.min, pane.area.max, true);
  ImGui::GetWindowDrawList()->AddRect(rounded(corner - margin), rounded(corner + size + margin),
                                      packed(okabe_ito::vermilion), 0, 0, em(1) / 8);
  ImGui::PopClipRect();
}

void draw_pane(Context& context, const Shown& shown, const Pane& pane, bool is_input) {
  const char* name = is_input ? "input" : "output";
  ImGui::SetCursorScreenPos(pane.area.min);
  ImGui::InvisibleButton(name, {std::max(pane.area.width(), 1.0F), std::max(pane.area.height(), 1.0F)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  context.mark(name, visible_part(pane, shown.input.size()));
  ImGui::PushClipRect(pane.area.min, pane.area.max, true);
  bool rings_have_mouse = false;
  if (is_input) {
    draw_pixels(context, pane, context.surfaces.input);
    const TrackingState& tracking = context.scene.tracking;
    const bool tracks = context.shown_as<PointTracks>() != nullptr;
    if (tracks && tracking.rings) {
      rings_have_mouse = edit_rings(context, *tracking.rings, pane);
    } else if (tracks && shown.frame == 0) {
      draw_start_points(tracking.tracks.start, pane);
    }
  } else {
    draw_output(context, shown, pane);
  }
  ImGui::PopClipRect();
  navigate(context.view, pane, !rings_have_mouse);
}

void caption(const Context& context, const Rect& bar, std::string_view title, const std::string& detail) {
  ImGui::SetCursorScreenPos(bar.min + vec(em(0.5F), em(0.3F)));
  ImGui::AlignTextToFramePadding();
  heading(context, title);
  ImGui::SameLine();
  text(shortened(detail, bar.max.x - ImGui::GetCursorScreenPos().x), colour::quiet_text);
}

void draw_captions(Context& context, const Shown& shown, Rect bar) {
  const Rect left = bar.cut_left(bar.width() / 2);
  const std::string zoom = fmt::format("{:.0f}%", context.view.camera.zoom * 100);
  const Rect tools = bar.cut_right(buttons_width({"Fit", "1:1"}) + em(4.5F));
  caption(context, left, "Input",
          fmt::format("{} × {} px, {}", shown.input.width, shown.input.height,
                      shown.input.channels == 1 ? "grey" : "RGB"));
  const bool slow = context.scene.computing && ImGui::GetTime() - context.view.computing_since >= busy_delay;
  caption(context, bar, shown.operation->title, slow ? "computing…" : shown.variant);

  text_at({tools.min.x + em(3.4F), tools.centre().y}, {1, 0.5F}, zoom, colour::quiet_text);
  ImGui::SetCursorScreenPos(tools.min + vec(em(4), em(0.3F)));
  if (button(context, "Fit", "Show the whole picture (F). The wheel zooms, and dragging pans.",
             context.view.camera.fit)) {
    shortcut("Fit").run(context);
  }
  ImGui::SameLine();
  if (button(context, "1:1", "One pixel of the picture for each of the screen (0)",
             context.view.camera.zoom == 1)) {
    shortcut("Actual size").run(context);
  }
}

}  // namespace

void draw_viewports(Context& context) {
  Rect area = remaining_area();
  ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, colour::stage);
  context.view.hovered.reset();
  if (!context.scene.shown && !context.scene.opening.empty()) {
    message_in(area, fmt::format("Opening {}…", context.scene.opening));
    return;
  }
  if (!context.scene.shown) {
    message_in(area,
               context.scene.computing
                   ? "Computing…"
                   : "Open a picture or a clip with Ctrl+O, drop one here, or choose one under Samples.");
    return;
  }
  const Shown& shown = *context.scene.shown;
  const Rect bar = area.cut_top(em(2.1F));
  const float gap = em(0.5F);
  area.cut_left(gap);
  area.cut_right(gap);
  area.cut_bottom(gap);
  const float width = std::floor((area.width() - gap) / 2);
  aim(context.view.camera, shown.input.size(), {width, area.height()});
  const Pane input = pane_for(context.view.camera, area.cut_left(width));
  const Pane output = pane_for(context.view.camera, area.cut_right(width));

  draw_captions(context, shown, bar);
  draw_pane(context, shown, input, true);
  draw_pane(context, shown, output, false);
  if (context.view.hovered && context.shown_as<PointTracks>() == nullptr && shown.problem.empty()) {
    for (const Pane& pane : {input, output}) outline_hovered(context, *context.view.hovered, pane);
  }
}

}  // namespace ks::ui

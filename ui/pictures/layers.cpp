#include "ui/pictures/layers.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/inspect/gradients.h"
#include "ui/pictures/pixel_overlays.h"
#include "ui/results/result_view.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// Draws a surface as the kind of result that `layer` describes.
void draw_surface(const Context& context, const Pane& pane, const Surface& surface, const Layer& layer) {
  view_of(layer.kind)->draw_values(context, pane, surface, layer);
  if (!surface.is_buffer()) draw_pixel_values(context, pane, surface);
}

// Calls `use` with a surface that holds the values, or shows a message if the driver has no room for them.
void with_surface_of(const Context& context, const Rect& area, const Buffer& values,
                     const std::function<void(const Surface&)>& use) {
  try {
    use(context.host_surfaces.of(values));
  } catch (const Error& error) {
    message_in(area, error.what(), colour::bad);
  }
}

}  // namespace

void with_shader(const Context& context, const Pane& pane, Rect part, const ShaderCall& draw, float stretch) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float scale = framebuffer_scale();
  const auto whole = [&](float position) { return static_cast<int>(position * scale); };
  part = {{std::max(part.min.x, canvas.GetClipRectMin().x), std::max(part.min.y, canvas.GetClipRectMin().y)},
          {std::min(part.max.x, canvas.GetClipRectMax().x), std::min(part.max.y, canvas.GetClipRectMax().y)}};
  const Placement placement{
      pane.corner.x * scale, pane.corner.y * scale, pane.zoom * scale, whole(part.min.x),
      whole(part.min.y),     whole(part.max.x),     whole(part.max.y), stretch};
  context.gl_calls.push_back(
      {part, [draw, placement, &renderer = context.renderer] { draw(renderer, placement); }});
  canvas.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        static_cast<ShaderLayer*>(command->UserCallbackData)->draw();
      },
      &context.gl_calls.back());
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's marker
  canvas.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

void draw_stage(const Context& context, const Rect& area) {
  if (context.is_figure) return;  // whose page has that colour
  with_shader(context, {area, area.min, 1}, area, [](const PictureRenderer&, const Placement& at) {
    PictureRenderer::fill(at, is_light_theme() ? colour::stage.light : colour::stage.dark);
  });
}

void draw_pixels(const Context& context, const Pane& pane, const Surface& pixels, const PixelStyle& style) {
  with_shader(context, pane, pane.visible_part(pixels.shape().size()),
              [&pixels, style](const PictureRenderer& renderer, const Placement& at) {
                renderer.draw_pixels(pixels, at, style);
              });
}

void draw_classes(const Context& context, const Pane& pane, const Surface& classes, float opacity) {
  with_shader(context, pane, pane.visible_part(classes.shape().size()),
              [&classes, opacity](const PictureRenderer& renderer, const Placement& at) {
                renderer.draw_classes(classes, opacity, at);
              });
}

std::string values_at(const Surface& surface, int x, int y) {
  const std::vector<double> values = surface.read_pixel(x, y);
  return values.size() == 1 ? fmt::format("{:.0f}", values.front())
                            : fmt::format("({:.0f})", fmt::join(values, ", "));
}

void draw_input(const Context& context, const Pane& pane) {
  draw_surface(context, pane, context.surfaces.input,
               {.values = {}, .size = context.surfaces.input.shape().size()});
}

void draw_output(const Context& context, const Pane& pane) {
  if (!context.scene.shown) return;
  const Shown& shown = *context.scene.shown;
  if (shown.problem.empty()) {
    draw_surface(context, pane, context.surfaces.output,
                 {{}, shown.kind, shown.input.size(), shown.normalised});
  } else {
    draw_problem(context, pane.area);
  }
}

void draw_problem(const Context& context, const Rect& area) {
  const std::optional<Shown>& shown = context.scene.shown;
  if (!shown || shown->problem.empty()) return;
  message_in(area, shown->problem, colour::bad);
  context.mark("problem", area);
}

void draw_reference(const Context& context, const Pane& pane) {
  const std::optional<Shown>& shown = context.scene.shown;
  if (shown && shown->analysis.reference) {
    draw_layer(context, pane, *shown->analysis.reference);
    if (shown->analysis.reference_is_derived && context.view.input_view == InputView::direction)
      draw_colour_key(context, pane, {"gradient: 0° (across)", "180°", [](double share) {
                                        return direction_colour(180 * share);
                                      }});
  } else {
    draw_input(context, pane);
  }
}

void draw_difference(const Context& context, const Pane& pane, const Buffer& levels) {
  with_surface_of(context, pane.area, levels, [&](const Surface& surface) {
    draw_pixels(context, pane, surface, {ColourMap::viridis, 1, context.view.difference_gain});
    if (const auto result = shown_view(context); !result || result->value_side() == 1)
      draw_pixel_values(context, pane, surface);
  });
}

void draw_layer(const Context& context, const Pane& pane, const Layer& layer) {
  with_surface_of(context, pane.area, layer.values,
                  [&](const Surface& surface) { draw_surface(context, pane, surface, layer); });
}

void draw_host_picture(const Context& context, const Pane& pane, const Buffer& picture) {
  with_surface_of(context, pane.area, picture,
                  [&](const Surface& surface) { draw_pixels(context, pane, surface, {}); });
}

void draw_stretched(const Context& context, const Rect& area, const Buffer& picture) {
  const Pane pane{area, area.min, area.width() / static_cast<float>(picture.shape().width)};
  const float stretch = area.height() / static_cast<float>(picture.shape().height) / pane.zoom;
  with_surface_of(context, area, picture, [&](const Surface& surface) {
    with_shader(
        context, pane, area,
        [&surface](const PictureRenderer& renderer, const Placement& at) {
          renderer.draw_pixels(surface, at);
        },
        stretch);
  });
}

}  // namespace ks::ui

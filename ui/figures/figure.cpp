#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>

#include "core/base/error.h"
#include "ui/figures/figures.h"
#include "ui/gl/render_target.h"
#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench.h"

namespace ks::ui {
namespace {

constexpr float figure_em = 16;
constexpr float figure_margin = 8;
constexpr double most_figure_pixels = 50e6;

// An ImGui context of its own, which is the current one while it exists.
class FigureGui {
 public:
  FigureGui() : window_(ImGui::GetCurrentContext()), own_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(own_);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 330 core");
  }
  FigureGui(const FigureGui&) = delete;
  FigureGui& operator=(const FigureGui&) = delete;
  ~FigureGui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(own_);
    ImGui::SetCurrentContext(window_);
  }

 private:
  ImGuiContext* window_;
  ImGuiContext* own_;
};

// A figure's page, in units of which its text is `figure_em` high, and how the pictures lie on it.
struct Page {
  ImVec2 size;
  Viewport viewport;  // whose zoom counts those units
};

// The part of the picture that the window shows fills the panes, with no margin around it.
Page page_for_pictures(const Context& window) {
  const Viewport& viewport = window.view.viewport;
  const ImVec2 pane_size = vec(window.interaction.pane_size.x, window.interaction.pane_size.y);
  const Pane pane = pane_for(viewport, {{0, 0}, pane_size});
  const Rect part = pane.visible_part(viewport.picture);
  const ImVec2 span = part.size() * (1 / pane.zoom);
  const ImVec2 centre = (part.centre() - pane.corner) * (1 / pane.zoom);
  const float panes = shows_two_panes(window) ? 2 : 1;
  constexpr float longer_side = 25 * figure_em;
  constexpr float least_width = 16 * figure_em;
  float zoom = longer_side * (panes == 1 ? 1.5F : 1) / std::max(span.x, span.y);
  // The numbers in the pixels need as much room as they have in the window.
  if (may_show_values(pane)) zoom = pane.zoom * figure_em / em(1);
  const float width = std::max(std::floor(span.x * zoom), least_width * (3 - panes));
  return {{panes * (width + figure_margin) + figure_margin,
           std::max(std::ceil(span.y * zoom), 6 * figure_em) + 2.6F * figure_em},
          {false, zoom, {centre.x, centre.y}, 0, viewport.picture}};
}

Page page_for_sweep(const Context& window) {
  const ImVec2 size = vec(window.interaction.pane_size.x, window.interaction.pane_size.y);
  const float units = 54 * figure_em / size.x;
  Viewport viewport = window.view.viewport;
  viewport.zoom *= units / framebuffer_scale();
  return {rounded(size * units), viewport};
}

Page page_for(const Context& window, FigureOf of) {
  const auto page = [&](float width, float height) {
    return Page{vec(width, height) * figure_em, window.view.viewport};
  };
  switch (of) {
    case FigureOf::pictures:
      return page_for_pictures(window);
    case FigureOf::sweep:
      return page_for_sweep(window);
    case FigureOf::inspector:
      return page(21, 200);
    case FigureOf::plot:
      if (window.view.plot_tab == PlotTab::classify) return page(44, 20);
      return window.view.plot_tab == PlotTab::timing ? page(36, 18) : page(58, 22);
    case FigureOf::warp:
      return page(54, 17);
    case FigureOf::timing:
      return page(46, 18);
  }
  return {};
}

// Draws the content, and returns the height that the figure needs.
float draw_content(Context& context, FigureOf of, ImVec2 page) {
  float bottom = page.y;
  const bool has_pictures = of == FigureOf::pictures || of == FigureOf::sweep;
  panel("content", {{0, 0}, page}, has_pictures ? ImVec2() : vec(figure_margin, figure_margin), no_scrolling,
        [&] {
          if (has_pictures) draw_pictures(context);
          if (of == FigureOf::plot || of == FigureOf::timing) draw_one_plot(context, of == FigureOf::timing);
          if (of == FigureOf::warp) draw_warp_panel(context);
          if (of != FigureOf::inspector) return;
          draw_side_panel(context);
          bottom = std::min(ImGui::GetCursorPosY() + figure_margin, page.y);
        });
  const auto end_at = [&](const char* landmark, float margin) {
    if (context.landmarks.contains(landmark)) bottom = context.landmarks.at(landmark).bottom + margin;
  };
  end_at("code legend", figure_margin);
  end_at("sweep", 0);
  end_at("scale bar below", figure_margin);
  if (!has_pictures) return bottom;
  panel("legend", {{0, bottom}, {page.x, bottom + 20 * figure_em}}, {figure_margin, 0}, no_scrolling, [&] {
    draw_picture_legend(context);
    bottom += ImGui::GetCursorPosY();
  });
  return bottom;
}

// Builds ImGui frames until the fonts and the height are final.
float build_figure(Context& context, Fonts& fonts, FigureOf of, const Page& page, float scale) {
  FontLibrary library;
  ImGuiIO& io = ImGui::GetIO();
  io.DisplayFramebufferScale = {scale, scale};
  float height = page.size.y;
  constexpr int frames_to_lay_out = 3;
  for (int frame = 0, owed = frames_to_lay_out; owed > 0; ++frame, --owed) {
    if (frame == 0 || (library.is_outdated() && frame < frames_to_lay_out)) {
      fonts = library.load({.density = scale});
      ImGui_ImplOpenGL3_DestroyDeviceObjects();
      owed = std::max(owed, 2);
    }
    context.gl_calls.clear();
    context.view.viewport = page.viewport;
    context.view.viewport.zoom *= scale;
    io.DisplaySize = {page.size.x, std::max(height, page.size.y) + 20 * figure_em};
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("figure", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs);
    ImGui::PopStyleVar();
    height = draw_content(context, of, page.size);
    ImGui::End();
    ImGui::Render();
  }
  io.UserData = nullptr;
  return height;
}

Figure::Picture picture_in(const RenderTarget& target, const ShaderLayer& layer, const Figure& figure) {
  const auto pixel = [&](float place, int most) {
    return std::clamp(static_cast<int>(place * static_cast<float>(figure.scale)), 0, most);
  };
  const int left = pixel(layer.area.min.x, figure.size.width);
  const int top = pixel(layer.area.min.y, figure.size.height);
  const Size size{pixel(layer.area.max.x, figure.size.width) - left,
                  pixel(layer.area.max.y, figure.size.height) - top};
  if (size.width <= 0 || size.height <= 0) return {};
  layer.draw();
  return {{left / figure.scale, top / figure.scale, (left + size.width) / figure.scale,
           (top + size.height) / figure.scale},
          target.read(left, top, size)};
}

}  // namespace

Figure draw_figure(const Context& window, const FigureOptions& options) {
  if (const std::string reason = why_no_figure(window.scene, options.of); !reason.empty())
    throw Error(fmt::format("there is no figure of the {}: {}",
                            figure_names.at(static_cast<std::size_t>(options.of)), reason));
  const Page page = page_for(window, options.of);
  const float scale = static_cast<float>(options.width) / page.size.x;

  // The place that the user last pointed at stays, though the figure has no mouse.
  Controls controls = window.controls;
  if (options.of == FigureOf::inspector || options.of == FigureOf::plot)
    controls.view.pinned_pixel = probed_pixel(window);
  Interaction interaction;
  interaction.last_hovered = window.interaction.last_hovered;
  interaction.channel = window.interaction.channel;
  interaction.schedule = window.interaction.schedule;
  interaction.workbench = window.interaction.workbench;
  interaction.baseline = window.interaction.baseline;
  interaction.opened_run = window.interaction.opened_run;
  interaction.compared_size = window.interaction.compared_size;
  std::vector<Action> ignored;
  SurfaceCache surfaces;
  Fonts fonts;
  Landmarks landmarks;
  std::deque<ShaderLayer> layers;
  Context context{window.scene,
                  controls,
                  controls.document,
                  controls.view,
                  interaction,
                  ignored,
                  window.surfaces,
                  surfaces,
                  window.renderer,
                  fonts,
                  landmarks,
                  layers,
                  true};

  const FigureGui gui;
  apply_theme(1, options.light);
  // Only smoothed lines have joined corners, but shapes cannot be read back from them.
  ImGui::GetStyle().AntiAliasedLines = !options.as_shapes;
  ImGui::GetStyle().AntiAliasedLinesUseTex = ImGui::GetStyle().AntiAliasedFill = false;
  ImGui::GetStyle().CircleTessellationMaxError = 0.05F;
  // The height is found with small fonts, since those of a figure past the limit would take long to build.
  const float height = build_figure(context, fonts, options.of, page, 1);
  Figure figure{{options.width, std::max(static_cast<int>(height * scale), 1)},
                scale,
                options.light ? colour::stage.light : colour::stage.dark};
  if (1.0 * figure.size.width * figure.size.height > most_figure_pixels)
    throw Error(fmt::format(
        "a figure of {} x {} px is past the limit of {:.0f} million pixels; choose a smaller width",
        figure.size.width, figure.size.height, most_figure_pixels / 1e6));

  build_figure(context, fonts, options.of, page, scale);
  const RenderTarget target(figure.size, !options.as_shapes);
  PictureRenderer::fill({.clip_right = figure.size.width, .clip_bottom = figure.size.height},
                        figure.background);
  ImDrawData& drawn = *ImGui::GetDrawData();
  if (options.as_shapes) {
    figure.shapes =
        shapes_of(drawn, fonts, [&](const ShaderLayer& layer) { return picture_in(target, layer, figure); });
  } else {
    // The back end rounds the product down.
    drawn.DisplaySize = vec(figure.size.width + 0.01, figure.size.height + 0.01) * (1 / scale);
    ImGui_ImplOpenGL3_RenderDrawData(&drawn);
    figure.picture = target.read(0, 0, figure.size);
  }
  return figure;
}

}  // namespace ks::ui

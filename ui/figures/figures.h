#pragma once

#include "core/paint/figure.h"
#include "ui/pictures/pane.h"

// A figure is a panel that is drawn once more, off the screen, at its own size and without its controls.
namespace ks::ui {

// `window` is the window's own context, which stays as it is. Throws Error.
Figure draw_figure(const Context& window, const FigureOptions& options);
void draw_figure_dialog(Context& context);

// The scale bar on a pane or below it, and the row that explains the pictures' colours.
void draw_scale_bar(const Context& context, const Pane& pane, bool below = false);
void draw_picture_legend(const Context& context);

// Turns what ImGui has drawn, without smoothing, back into shapes. `picture_of` gives what a shader draws
// there.
std::vector<Figure::Shape> shapes_of(const ImDrawData& drawn, const Fonts& fonts,
                                     const std::function<Figure::Picture(const ShaderLayer&)>& picture_of);

}  // namespace ks::ui

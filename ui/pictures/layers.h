#pragma once

#include "ui/pictures/pane.h"

// The shaders draw these layers, each at the current point of ImGui's own drawing.
namespace ks::ui {

using ShaderCall = std::function<void(const PictureRenderer&, const Placement&)>;
// Queues `draw` to run on `part` of the pane when the frame is rendered.
void with_shader(const Context& context, const Pane& pane, Rect part, const ShaderCall& draw,
                 float stretch = 1);
// Fills the area with the colour behind the pictures.
void draw_stage(const Context& context, const Rect& area);
void draw_pixels(const Context& context, const Pane& pane, const Surface& pixels, const PixelStyle& style);
// Blends the classes' colours over what is there.
void draw_classes(const Context& context, const Pane& pane, const Surface& classes, float opacity);
// A pixel's values as text: "17", or "(17, 0, 255)".
std::string values_at(const Surface& surface, int x, int y);

void draw_input(const Context& context, const Pane& pane);
// Draws the shown result, or the reason why there is none.
void draw_output(const Context& context, const Pane& pane);
// Says why there is no result, if something is wrong.
void draw_problem(const Context& context, const Rect& area);
// Draws the frame analysis's reference, or else the input.
void draw_reference(const Context& context, const Pane& pane);
void draw_difference(const Context& context, const Pane& pane, const Buffer& levels);
// Draws a layer whose values are on the host.
void draw_layer(const Context& context, const Pane& pane, const Layer& layer);
void draw_host_picture(const Context& context, const Pane& pane, const Buffer& picture);
// Draws a host picture, stretched to fill the area, whatever its shape.
void draw_stretched(const Context& context, const Rect& area, const Buffer& picture);

}  // namespace ks::ui

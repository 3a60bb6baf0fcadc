#pragma once

#include "ui/pictures/pane.h"

// Values, drawn by the shaders at this point of ImGui's own drawing.
namespace ks::ui {

void draw_input(const Context& context, const Pane& pane);
// The shown result, or why there is none. It must not be tracks.
void draw_output(const Context& context, const Pane& pane);
// The study's reference, or else the input.
void draw_reference(const Context& context, const Pane& pane);
void draw_difference(const Context& context, const Pane& pane, const Buffer& levels);
// Its values are on the host.
void draw_layer(const Context& context, const Pane& pane, const Layer& layer);
// A host picture that fills the area, whatever its shape.
void draw_stretched(const Context& context, const Rect& area, const Buffer& picture);

}  // namespace ks::ui

#pragma once

#include <optional>

#include "core/inspect/explanation.h"
#include "ui/inspector/picture_canvas.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

// Draws the steps from a pixel to its result, as items of the current window, which should be about 19 em
// wide and able to scroll. Returns the channel that the user chose to follow instead.
std::optional<int> draw_explanation(const Context& context, const Explanation& explanation);

// Marks the pixels that the explanation reads on the operation's input. Detail appears as the zoom allows.
void overlay_explanation(const PictureCanvas& canvas, const Explanation& explanation);

}  // namespace ks::ui

#pragma once

#include "ui/editor/highlighter.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/theme.h"

namespace ks::ui::code {

// The room of one character, in whole pixels.
ImVec2 cell_size(const Fonts& fonts);

// Draws a line of code into the current window, from the top left corner of its first cell.
void draw_code_line(const Fonts& fonts, ImVec2 corner, std::string_view line, std::span<const Syntax> syntax);

}  // namespace ks::ui::code

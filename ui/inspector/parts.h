#pragma once

#include <string>
#include <string_view>

#include "ui/widgets/geometry.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/widgets.h"

// What the inspector's columns are built from.
namespace ks::ui {

// Reserves a row of the column's whole width as the next item, and returns its area.
Rect take_row(float height);
// Reserves a row, and returns the square in its middle.
Rect take_square(float largest_side);
bool is_pointed_at(const Rect& area);

// A numbered heading, with a remark at its right if there is room.
void step_heading(const Context& context, int number, std::string_view words, std::string_view remark = "");
// A name at the left, and its value at the right.
void figure_row(std::string_view name, std::string_view value, ImU32 colour = colour::text);
// The line that ends an explanation.
void outcome_row(const Context& context, std::string_view name, std::string_view value);

// Draws text in the middle of the box, shrunk to fit if need be. Text too small to read is left out.
void fitted_text(ImDrawList& list, const Rect& box, std::string_view words, ImU32 colour);

ImU32 with_alpha(ImU32 colour, double alpha);
ImU32 mixed(ImU32 from, ImU32 to, double share);
ImU32 grey_colour(int level);
// Blue for a positive weight and orange for a negative one, at full strength if it is as large as `largest`.
ImU32 weight_colour(double weight, double largest);
// Black or white, whichever is readable on the background.
ImU32 ink_on(ImU32 background);

// The number with commas between the thousands.
std::string grouped(std::int64_t number);

}  // namespace ks::ui

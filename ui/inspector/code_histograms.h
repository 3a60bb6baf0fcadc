#pragma once

#include <optional>

#include "core/inspect/codes.h"
#include "ui/inspector/picture_canvas.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

// The two plots below fill an area of the current window, mark the `lit` code, and return the code that was
// clicked.
std::optional<std::uint32_t> draw_code_histogram(const Context& context, Rect area, const LabelMap& map,
                                                 const CodeHistogram& histogram,
                                                 std::optional<std::uint32_t> lit);
// Plots region A's shares upwards and region B's downwards, below the distance between the two.
std::optional<std::uint32_t> draw_code_comparison(const Context& context, Rect area, const LabelMap& map,
                                                  const RegionCodes& regions,
                                                  std::optional<std::uint32_t> lit);

// Marks region A or B on the picture, in the colour of its bars.
void overlay_code_region(const PictureCanvas& canvas, const CodeRegion& region, bool is_second);

}  // namespace ks::ui

#pragma once

#include <optional>

#include "core/inspect/codes.h"
#include "ui/inspector/picture_canvas.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

// Both plots fill an area of the current window, mark the `lit` code, and return the code that was clicked.
std::optional<std::uint32_t> draw_code_histogram(const Context& context, Rect area, const LabelMap& map,
                                                 const CodeHistogram& histogram,
                                                 std::optional<std::uint32_t> lit);
// Region A's shares go up and region B's down, under the distance between them.
std::optional<std::uint32_t> draw_code_comparison(const Context& context, Rect area, const LabelMap& map,
                                                  const CodeHistogram& first, const CodeHistogram& second,
                                                  std::optional<std::uint32_t> lit);

// Region A or B, in the colour of its bars.
void overlay_code_region(const PictureCanvas& canvas, const CodeRegion& region, bool is_second);

}  // namespace ks::ui

#pragma once

#include <span>

#include "ui/shell/context.h"

namespace ks::ui {

// Plots a bar for each variant, all on one picture. For both plots, `rows` must be of one operation and not
// empty.
void plot_variants(const Context& context, const Rect& area, std::span<const BenchmarkRow> rows);
// Plots a curve for each variant, over the size of the picture.
void plot_sizes(const Context& context, Rect area, std::span<const BenchmarkRow> rows);

}  // namespace ks::ui

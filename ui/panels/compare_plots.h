#pragma once

#include <span>

#include "ui/shell/context.h"

namespace ks::ui {

// The rows are of one operation, and not none.
// A bar for each variant, all on one picture.
void plot_variants(const Context& context, const Rect& area, std::span<const BenchmarkRow> rows);
// A curve for each variant, over the size of the picture.
void plot_sizes(const Context& context, Rect area, std::span<const BenchmarkRow> rows);

}  // namespace ks::ui

#pragma once

#include "core/op/variant.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

// Draws a tab for each of the variant's files, and the chosen file's text, in the rest of the current window.
// A file opens scrolled to the CUDA kernel `kernel`, if it has that kernel.
void draw_source(const Context& context, const VariantNotes& notes, int& file, std::string_view kernel);

}  // namespace ks::ui

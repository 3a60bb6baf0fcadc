#pragma once

#include "core/op/variant.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

// Of a window that cuts off no line.
float source_width(const Context& context);

// A tab for each of the variant's files, and its text. It fills the rest of the current window.
// A file opens at the CUDA kernel of that name, if it has one.
void draw_source(const Context& context, const VariantNotes& notes, int& file, std::string_view kernel);

}  // namespace ks::ui

#pragma once

#include "core/variant_notes.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

// A tab for each of the variant's files, and its text. It fills the rest of the current window.
void draw_source(const Context& context, const VariantNotes& notes, int& file);

}  // namespace ks::ui

#pragma once

#include "ui/shell/context.h"

namespace ks::ui {

// A field's presets, its size, a grid of numbers to drag or type in, and all of them as one line to paste
// into. Returns the matrix as the user has left it, which the field accepts.
Matrix edit_matrix(const Context& context, const Field& field, Matrix matrix);

}  // namespace ks::ui

#pragma once

#include "ui/shell/context.h"

namespace ks::ui {

// Gives each panel its part of the current ImGui window, and draws it. `probe` becomes the status bar's text
// about the pixel under the cursor.
void lay_out(Context& context, std::string& probe);

}  // namespace ks::ui

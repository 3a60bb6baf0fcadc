#pragma once

#include "ui/shell/context.h"

namespace ks::ui {

// Gives each panel its part of the current ImGui window, and draws it. `probe` becomes the status bar's text
// about the pixel under the cursor.
void lay_out(Context& context, bool has_bars, std::string& probe);
// Whether the menu bar and the status bar are shown. A projector does without them.
bool shows_bars(const Context& context);

}  // namespace ks::ui

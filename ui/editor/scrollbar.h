#pragma once

#include "ui/editor/page.h"

namespace ks::ui::code {

// Draws the bar, with a tick for each note, and scrolls the page with it.
void draw_scrollbar(Page& page, const EditorMarks& marks);

}  // namespace ks::ui::code

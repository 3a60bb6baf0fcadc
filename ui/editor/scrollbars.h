#pragma once

#include "ui/editor/page.h"

namespace ks::ui::code {

// Draws both bars, and scrolls the page with them. The upright one has a tick for each note.
void draw_scrollbars(Page& page, const EditorMarks& marks);

}  // namespace ks::ui::code

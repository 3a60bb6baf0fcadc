#pragma once

#include "ui/editor/page.h"

namespace ks::ui::code {

// Applies this frame's keys and characters. Returns whether the cursor should then be brought into view.
bool handle_keys(TextBuffer& buffer, Page& page);

}  // namespace ks::ui::code

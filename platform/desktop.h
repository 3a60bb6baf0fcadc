#pragma once

namespace ks::platform {

// Another program may ask for the clipboard, or drag a file here, and end before it has the answer. X11 would
// then end this program too. Call this once, before the window opens.
void ignore_closed_windows();

}  // namespace ks::platform

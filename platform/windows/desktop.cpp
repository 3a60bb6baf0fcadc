#include "platform/desktop.h"

namespace ks::platform {

// Windows drops a message to a window that is gone.
void ignore_closed_windows() {}

}  // namespace ks::platform

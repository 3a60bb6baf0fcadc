#include "platform/desktop.h"

#include <X11/Xlib.h>

#include <stdexcept>

#include "platform/library.h"

namespace ks::platform {

void ignore_closed_windows() {
  try {
    const auto set_handler = Library("X11", 6).find<decltype(XSetErrorHandler)>("XSetErrorHandler");
    static const XErrorHandler before = set_handler([](Display* display, XErrorEvent* error) {
      return error->error_code == BadWindow ? 0 : before(display, error);
    });
  } catch (const std::runtime_error&) {  // a system without Xlib has no such errors
    return;
  }
}

}  // namespace ks::platform

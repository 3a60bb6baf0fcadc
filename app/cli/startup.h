#pragma once

#include <memory>

#include "app/cli/arguments.h"
#include "app/gui/application.h"

namespace ks::app {

// Opens the files that the arguments name, and then the window. Throws if either fails.
// A file that takes long goes on opening behind the window, which then reports any failure.
std::unique_ptr<Application> open_window(const Arguments& arguments);

}  // namespace ks::app

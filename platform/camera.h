#pragma once

#include <string>

namespace ks::platform {

// The input format through which FFmpeg reads this system's cameras, and its name for a camera of that
// number.
const char* camera_format();
std::string camera_device(int number);

}  // namespace ks::platform

#pragma once

#include <optional>
#include <string>

namespace ks::platform {

// The input format through which FFmpeg reads this system's cameras, and the system's name for a camera of
// that number.
const char* camera_format();
std::string camera_device(int number);
// What FFmpeg opens for a camera of that name. Nothing if the system knows that there is none.
std::optional<std::string> camera_address(const std::string& device);

}  // namespace ks::platform

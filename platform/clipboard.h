#pragma once

#include <stop_token>
#include <string>
#include <string_view>

// Pictures on the desktop's clipboard. Both functions may wait for another program, and throw
// std::runtime_error.
namespace ks::platform {

void copy_png(std::string_view png, const std::stop_token& stop);
// The bytes of a PNG file; empty if the clipboard holds no picture.
std::string paste_png(const std::stop_token& stop);

}  // namespace ks::platform

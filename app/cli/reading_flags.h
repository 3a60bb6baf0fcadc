#pragma once

#include <string_view>

#include "core/image/frame_source.h"

// Parsers for the flags that say how a file is read. They throw UsageError for malformed text.
namespace ks::app {

Levels parse_levels(std::string_view text);  // "LOW:HIGH"
Crop parse_crop(std::string_view text);      // "X,Y,WxH"

}  // namespace ks::app

#pragma once

#include <optional>

#include "platform/helper.h"

namespace ks::io {

inline constexpr std::chrono::seconds helper_deadline(120);

// Sends a request to the helper that reads `format`, and returns its answer, or nothing if the library in it
// has failed. Throws Error if the helper cannot run or takes too long, and Cancelled as soon as `stop` asks.
std::optional<std::string> ask_helper(platform::Helper& helper, std::string_view format,
                                      const platform::HelperRequest& request, const std::stop_token& stop);

}  // namespace ks::io

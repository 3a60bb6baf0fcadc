#pragma once

#include <optional>

#include "platform/helper.h"

namespace ks::workbench {

// The helper's answer, or nothing if it has taken too long. Throws Error, which calls the helper's work
// `job`, if it cannot run or has died, and Cancelled.
std::optional<std::string> answer_of(platform::Helper& helper, std::string_view job,
                                     const platform::HelperRequest& request, const std::stop_token& stop);

}  // namespace ks::workbench

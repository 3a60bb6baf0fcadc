#pragma once

#include <chrono>
#include <stop_token>

namespace ks {

// Returns early, without throwing, once a stop is requested.
void sleep_for(std::chrono::milliseconds time, const std::stop_token& stop);

}  // namespace ks

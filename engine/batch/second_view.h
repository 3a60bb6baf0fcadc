#pragma once

#include <filesystem>
#include <stop_token>

#include "core/op/registry.h"
#include "core/tracking/measurements.h"

namespace ks::engine {

// Tracks and measures a workspace, and takes its best beat. Throws Error if that gives no volumes.
SecondView measure_second_view(const std::filesystem::path& workspace, const Registry& operations,
                               int threads, const std::stop_token& stop = {});

}  // namespace ks::engine

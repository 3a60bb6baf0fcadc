#pragma once

#include "core/document/preferences.h"

// What the window keeps for its user.
namespace ks::io {

// A missing or broken file gives the defaults.
Preferences read_preferences(const std::filesystem::path& config, const std::filesystem::path& state);
void write_preferences(const std::filesystem::path& config, const std::filesystem::path& state,
                       const Preferences& preferences);

}  // namespace ks::io

#pragma once

#include "core/document/preferences.h"

// What the window keeps for its user, in the XDG folders.
namespace ks::io {

// $XDG_CONFIG_HOME/kernelscope and $XDG_STATE_HOME/kernelscope. Empty if the user has no home.
std::filesystem::path config_folder();
std::filesystem::path state_folder();

// A missing or broken file gives the defaults.
Preferences read_preferences(const std::filesystem::path& config, const std::filesystem::path& state);
void write_preferences(const std::filesystem::path& config, const std::filesystem::path& state,
                       const Preferences& preferences);

}  // namespace ks::io

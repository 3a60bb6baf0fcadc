#pragma once

#include <filesystem>
#include <string>

namespace ks::platform {

// The user's own folders. Each is empty if the user has no home.
std::filesystem::path home_folder();
std::filesystem::path config_folder();  // KernelScope's, for preferences
std::filesystem::path state_folder();   // KernelScope's, for recent files and unsaved work

// The folder that holds the running program.
std::filesystem::path program_folder();
// Another program in that folder, with the ending that programs have on this system.
std::filesystem::path program_beside(const std::string& name);

}  // namespace ks::platform

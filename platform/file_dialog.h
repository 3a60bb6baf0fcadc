#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ks::platform {

struct FileQuestion {
  std::string title;
  std::filesystem::path folder;
  std::vector<std::string> extensions{};  // with their dots; none for any file
  std::optional<std::string> new_name{};  // for saving
  bool takes_folder = false;
  std::string problem{};  // with the last answer
};

// Whether this system has one file dialog that its users know. Linux has not.
bool has_file_dialog();
// Shows it over this thread's window, and waits. The user has agreed to replace a file that exists. Nothing
// if they cancel. Throws std::system_error.
std::optional<std::filesystem::path> ask_for_file(const FileQuestion& question);

}  // namespace ks::platform

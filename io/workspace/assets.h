#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "core/document/workspace.h"

namespace ks::io {

struct Sample {
  std::string_view title;
  std::string_view file;
  std::string_view operation;  // an operation that the sample shows well
  std::string_view points{};
};

std::span<const Sample> samples();
const Sample& sample_for(std::string_view operation);

struct Bundled {
  std::string_view title;
  std::string_view file;
  std::string_view twin{};  // of a kernel: the built-in operation that it equals
};

std::span<const Bundled> bundled_lessons();
std::span<const Bundled> bundled_kernels();  // the first is the one that a new kernel starts as
std::span<const Bundled> bundled_exercises();
std::filesystem::path assets_folder();
std::filesystem::path exercises_folder();
std::filesystem::path samples_folder();

// The file that a workspace names, which need not exist.
std::filesystem::path input_of(const Workspace& workspace);
// Sets the workspace's input. A bundled sample goes by its name, so that the workspace opens wherever the
// program is.
void set_input(Workspace& workspace, const std::filesystem::path& input);

// A path under assets/. Throws Error if that folder is not beside the program.
std::filesystem::path asset(const std::filesystem::path& name);

}  // namespace ks::io

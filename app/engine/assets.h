#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace ks::app {

struct Sample {
  std::string_view title;
  std::string_view file;
  std::string_view operation;  // one that it shows well
  std::string_view points{};
};

std::span<const Sample> samples();
const Sample& sample_for(std::string_view operation);

// A path under assets/. Throws Error if that folder is not beside the program.
std::filesystem::path asset(const std::filesystem::path& name);

}  // namespace ks::app

#pragma once

#include <functional>

#include "core/document/workspace.h"
#include "io/workspace/stage_reader.h"

// The setup that a workspace and a lesson's step have in common.
namespace ks::io {

// The setup may lack an input. `own_keys` are the node's other keys.
Workspace setup_in(const JsonNode& node, const Surroundings& around, std::vector<std::string_view> own_keys);
// Puts the marks that name no file on the input.
void place_examples(Workspace& workspace);

// Where a setup is saved.
struct Destination {
  std::filesystem::path folder;
  // For a setup that is handed out: copies a file into the folder, and returns the copy's path.
  std::function<std::filesystem::path(const std::filesystem::path&)> copy{};
};

nlohmann::ordered_json json_of(const std::filesystem::path& path, const Destination& to);
void add_setup(nlohmann::ordered_json& json, const Workspace& workspace, const Destination& to);

}  // namespace ks::io

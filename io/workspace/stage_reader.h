#pragma once

#include "core/document/document.h"
#include "core/op/registry.h"
#include "io/formats/json_node.h"

// The parts that workspaces, lessons and exercises have in common.
namespace ks::io {

// What the names in a file refer to.
struct Surroundings {
  const std::filesystem::path& folder;
  const Registry& operations;
};

// Throws Error if the file's format is newer than that.
void check_version(const JsonNode& root, int newest);
std::filesystem::path path_in(const JsonNode& node, const std::filesystem::path& folder);
// A kernel that is written out, or the path of a .cu file to take a copy of.
KernelFile kernel_in(const JsonNode& node, const std::filesystem::path& folder);
Stage stage_in(const JsonNode& node, const Surroundings& around);

}  // namespace ks::io

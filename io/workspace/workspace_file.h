#pragma once

#include "core/document/workspace.h"
#include "core/op/registry.h"

// Paths in these files are relative to `folder`, in which the file lies. Operations go by their names.
namespace ks::io {

inline constexpr int workspace_version = 2;
inline constexpr std::string_view workspace_extension = ".kscope";

Workspace parse_workspace(std::string_view text, const std::filesystem::path& folder,
                          const Registry& operations);
Workspace read_workspace(const std::filesystem::path& path, const Registry& operations);
std::string format_workspace(const Workspace& workspace, const std::filesystem::path& folder);
void write_workspace(const std::filesystem::path& path, const Workspace& workspace,
                     const Registry& operations);

// The folder that holds a file, with links resolved, so that ".." in a relative path leads where it should.
std::filesystem::path folder_of(const std::filesystem::path& file);

}  // namespace ks::io

#pragma once

#include "core/document/lesson.h"

// Paths in these files are relative to `folder`, in which the file lies.
namespace ks::io {

inline constexpr int workspace_version = 1;
inline constexpr std::string_view workspace_extension = ".kscope";
inline constexpr std::string_view lesson_extension = ".kslesson";

Workspace parse_workspace(std::string_view text, const std::filesystem::path& folder);
Workspace read_workspace(const std::filesystem::path& path);
std::string format_workspace(const Workspace& workspace, const std::filesystem::path& folder);
void write_workspace(const std::filesystem::path& path, const Workspace& workspace);

Lesson parse_lesson(std::string_view text, const std::filesystem::path& folder);
Lesson read_lesson(const std::filesystem::path& path);

// With links resolved, so that ".." in a relative path leads where it should.
std::filesystem::path folder_of(const std::filesystem::path& file);

}  // namespace ks::io

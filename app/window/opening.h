#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>

#include "core/frame_source.h"
#include "io/start_points.h"
#include "ui/action.h"

namespace ks::app {

// Any of these may be empty.
struct FilesToOpen {
  std::filesystem::path source{};
  std::filesystem::path points{};
  std::filesystem::path benchmark{};
};

// Throws Error if two are of one kind.
FilesToOpen sort_by_kind(const ui::OpenFiles& files);

struct OpenedFiles {
  std::filesystem::path path{};
  std::shared_ptr<FrameSource> source{};
  std::optional<io::StartPoints> points{};
  std::optional<BenchmarkReport> benchmark{};
};

// Reads them all, or throws. Points without a source of their own are for `current`.
OpenedFiles open_files(const FilesToOpen& files, const std::optional<ui::OpenedFile>& current,
                       const std::stop_token& stop);

}  // namespace ks::app

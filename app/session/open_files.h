#pragma once

#include <stop_token>

#include "app/session/reference.h"
#include "io/tracks/start_points.h"
#include "ui/model/action.h"

namespace ks::app {

// Any of these may be empty.
struct FilesToOpen {
  std::filesystem::path source{};  // with a workspace or a setup, in place of its own input
  std::filesystem::path points{};  // or tracks
  std::filesystem::path benchmark{};
  std::filesystem::path reference{};
  std::filesystem::path workspace{};
  std::filesystem::path lesson{};
  std::optional<Workspace> setup{};  // as a workspace would give it
  std::filesystem::path folder{};    // that the user is stepping through
  SourceOptions reading{};           // for the source; what is set here goes over a setup's
  bool is_lesson_step = false;       // which keeps its source, if that is the one that is open

  // For the user. Empty if there are no files.
  std::string name() const;
  // Those of `later`, and those of these that still make sense.
  FilesToOpen joined_by(FilesToOpen later) const;
};

// Throws Error if two are of one kind.
FilesToOpen sort_by_kind(const ui::OpenFiles& files);

// The picture that comes so many places later in and below that folder, or with none in its own. Throws Error
// if there is none.
std::filesystem::path neighbour_in_folder(const std::filesystem::path& picture,
                                          const std::filesystem::path& folder, int places);

struct OpenedFiles {
  FilesToOpen asked{};                    // with the setup and the source that a workspace names
  bool source_is_missing = false;         // and nothing more has been read
  std::shared_ptr<FrameSource> source{};  // without the levels and the crop
  ui::PlaceInFolder place{};              // if `asked` has a folder
  std::optional<io::StartPoints> points{};
  std::shared_ptr<const ReferenceFile> reference{};
  std::optional<BenchmarkReport> benchmark{};
  std::optional<Lesson> lesson{};
  std::vector<std::string> warnings{};
};

// Reads them all, or throws. Points without a source of their own are for `current`.
OpenedFiles open_files(const FilesToOpen& files, const std::optional<ui::OpenedFile>& current,
                       const Registry& operations, const std::stop_token& stop);

}  // namespace ks::app

#pragma once

#include <stop_token>

#include "app/session/folder_listing.h"
#include "app/session/reference.h"
#include "io/tracks/start_points.h"
#include "ui/model/action.h"

namespace ks::app {

// The files to open together. Any of the paths may be empty.
struct FilesToOpen {
  std::filesystem::path source{};  // with a workspace or a setup, replaces the input that it names
  std::filesystem::path points{};  // start points or tracks
  std::filesystem::path benchmark{};
  std::filesystem::path reference{};
  std::filesystem::path workspace{};
  std::filesystem::path lesson{};
  std::filesystem::path kernel{};
  std::filesystem::path exercise{};     // with a kernel, that is the answer to it
  std::filesystem::path second_view{};  // a workspace, for biplane volumes
  std::filesystem::path model{};
  std::filesystem::path boxes{};  // to learn from
  std::filesystem::path known_boxes{};
  std::filesystem::path scribbles{};
  std::optional<int> frame{};        // to go to, which the scribbles are of
  std::optional<Workspace> setup{};  // a workspace that is in memory already
  std::filesystem::path folder{};    // the folder that the user is stepping through
  SourceOptions reading{};           // for the source; options set here override the setup's
  bool is_lesson_step = false;       // a lesson's step reuses its source if that is already open
  bool keeps_kernel_edits = false;   // as a student's are from step to step
  std::optional<int> step{};         // opens the picture that comes this many places after `source` instead
  std::shared_ptr<const FolderListing> listing{};  // the last one, which may spare listing again

  // A name for these files, to show to the user. Empty if there are no files.
  std::string name() const;
  // Merges two requests: all files of `later`, and the files of this request that still apply.
  FilesToOpen joined_by(FilesToOpen later) const;
};

// Sorts the paths by the kind of file. Throws Error if two files are of the same kind.
FilesToOpen sort_by_kind(const ui::OpenFiles& files);

// How the error begins for a step past either end of a folder.
inline constexpr std::string_view no_further_picture = "this folder has no";

struct OpenedFiles {
  FilesToOpen asked{};                    // the request, plus the setup and source that a workspace names
  bool source_is_missing = false;         // if so, nothing more has been read
  std::shared_ptr<FrameSource> source{};  // without the levels and the crop
  ui::PlaceInFolder place{};              // if `asked` has a folder
  std::optional<std::size_t> workspace_hash{};  // see io::content_hash
  std::optional<io::StartPoints> points{};
  std::shared_ptr<const ReferenceFile> reference{};
  std::optional<BenchmarkReport> benchmark{};
  std::optional<Lesson> lesson{};
  std::optional<std::size_t> lesson_hash{};
  std::optional<KernelFile> kernel{};
  std::optional<SecondView> second_view{};
  ModelRef model{};
  std::optional<Examples> boxes{};
  std::optional<std::vector<BrushStroke>> strokes{};
  std::vector<std::string> warnings{};
};

// Reads all of the files, or throws. Points that come without a source apply to `current`.
OpenedFiles open_files(const FilesToOpen& files, const std::optional<ui::OpenedFile>& current,
                       const Registry& operations, const std::stop_token& stop);

}  // namespace ks::app

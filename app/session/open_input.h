#pragma once

#include <map>
#include <memory>

#include "app/session/open_files.h"
#include "app/session/reference.h"
#include "ui/model/scene.h"

namespace ks::app {

// The picture or clip that is open, and the files of results that have been opened to compare with it.
class OpenInput {
 public:
  const std::optional<ui::OpenedFile>& file() const { return file_; }
  int frames() const { return file_ ? file_->info.frames : 0; }
  // The source with the levels and the crop applied; null if nothing is open. Changing either makes a new
  // source.
  const std::shared_ptr<FrameSource>& source() const { return source_; }

  // Replaces the input. `whole` is the source before levels and crop are applied.
  void replace(const FilesToOpen& files, std::shared_ptr<FrameSource> whole, ui::PlaceInFolder place);
  // Applies the levels and the crop. Throws Error if the options do not suit the file.
  void sync(const SourceOptions& reading);

  // References stay until the input is replaced, since undo may go back to one.
  void keep_reference(std::shared_ptr<const ReferenceFile> reference);
  // The reference file that was opened from `path`, or null.
  std::shared_ptr<const ReferenceFile> reference(const std::filesystem::path& path) const;

 private:
  std::optional<ui::OpenedFile> file_;
  std::shared_ptr<FrameSource> whole_;
  std::shared_ptr<FrameSource> source_;
  std::map<std::filesystem::path, std::shared_ptr<const ReferenceFile>> references_;
};

}  // namespace ks::app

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
  // With the levels and the crop; null if nothing is open. Each change of those makes a new one.
  const std::shared_ptr<FrameSource>& source() const { return source_; }

  // `whole` is without the levels and the crop.
  void replace(const FilesToOpen& files, std::shared_ptr<FrameSource> whole, ui::PlaceInFolder place);
  // Throws Error if the options do not suit the file.
  void sync(const SourceOptions& reading);

  // References stay until the input is replaced, since undo may go back to one.
  void keep_reference(std::shared_ptr<const ReferenceFile> reference);
  // Null if it has not been opened.
  std::shared_ptr<const ReferenceFile> reference(const std::filesystem::path& path) const;

 private:
  std::optional<ui::OpenedFile> file_;
  std::shared_ptr<FrameSource> whole_;
  std::shared_ptr<FrameSource> source_;
  std::map<std::filesystem::path, std::shared_ptr<const ReferenceFile>> references_;
};

}  // namespace ks::app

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
  // What is shown, and the file that is open. They differ while a camera is on.
  const std::optional<ui::OpenedFile>& shown() const { return shown_; }
  const std::optional<ui::OpenedFile>& file() const { return file_; }
  int frames() const { return file_ ? file_->info.frames : 0; }
  // The source with the levels and the crop applied; null if nothing is open. Changing either makes a new
  // source.
  const std::shared_ptr<FrameSource>& source() const { return live_ ? live_ : source_; }

  // The source before levels and crop are applied, and the series and the channel that it is of.
  const std::shared_ptr<FrameSource>& whole() const { return whole_; }
  const Selection& selection() const { return selection_; }
  const std::shared_ptr<const FolderListing>& listing() const { return listing_; }

  void replace(const OpenedFiles& opened);
  // Takes another reading of the same input, and keeps the work on it. Throws Error if its size differs.
  void refine(std::shared_ptr<FrameSource> whole, const Selection& selection);
  // Applies the levels and the crop. Throws Error if the options do not suit the file.
  void sync(const SourceOptions& reading);

  // Shows a camera in place of the file, with no levels or crop.
  void show_live(std::shared_ptr<FrameSource> camera, const std::string& name);
  void end_live();
  bool is_live() const { return live_ != nullptr; }

  // References stay until the input is replaced, since undo may go back to one.
  void keep_reference(std::shared_ptr<const ReferenceFile> reference);
  // The reference file that was opened from `path`, or null.
  std::shared_ptr<const ReferenceFile> reference(const std::filesystem::path& path) const;

 private:
  std::optional<ui::OpenedFile> file_;
  std::optional<ui::OpenedFile> shown_;
  std::shared_ptr<FrameSource> live_;
  std::shared_ptr<FrameSource> whole_;
  std::shared_ptr<FrameSource> source_;
  Selection selection_;
  std::shared_ptr<const FolderListing> listing_;
  std::map<std::filesystem::path, std::shared_ptr<const ReferenceFile>> references_;
};

}  // namespace ks::app

#include "app/session/open_input.h"

#include "core/base/error.h"
#include "io/file/paths.h"
#include "io/source/adjusted_source.h"
#include "platform/paths.h"

namespace ks::app {

void OpenInput::replace(const OpenedFiles& opened) {
  const FilesToOpen& files = opened.asked;
  std::error_code missing;
  file_ = {.path = files.source,
           .info = opened.source->info(),
           .folder = files.folder,
           .data_set = std::filesystem::is_directory(files.source, missing) ? files.source : files.folder,
           .place = opened.place,
           .resolved_path = platform::resolved(files.source)};
  if (!files.folder.empty() && files.listing) file_->folder_pictures = {files.listing, &files.listing->names};
  whole_ = opened.source;
  selection_ = files.reading.selection;
  listing_ = files.listing;
  source_.reset();
  references_.clear();
  sync(files.reading);
}

void OpenInput::refine(std::shared_ptr<FrameSource> whole, const Selection& selection) {
  if (!file_) return;
  if (whole->info().size != whole_->info().size || whole->info().frames != whole_->info().frames)
    throw Error("that channel differs in size or length, or the file has changed; open it again");
  std::shared_ptr<FrameSource> source = io::with_options(*whole, file_->reading);
  file_->info = source->info();
  // A new source starts all work anew, which a range that changes no pixel is not worth.
  if (selection != selection_ || source->info().window != source_->info().window) source_ = std::move(source);
  whole_ = std::move(whole);
  selection_ = selection;
  if (!live_) shown_ = file_;
}

void OpenInput::sync(const SourceOptions& reading) {
  if (!file_ || (source_ && file_->reading == reading)) return;
  source_ = io::with_options(*whole_, reading);
  file_->info = source_->info();
  file_->reading = reading;
  if (!live_) shown_ = file_;
}

void OpenInput::show_live(std::shared_ptr<FrameSource> camera, const std::string& name) {
  shown_ = {name, camera->info()};
  live_ = std::move(camera);
}

void OpenInput::end_live() {
  live_.reset();
  shown_ = file_;
}

void OpenInput::keep_reference(std::shared_ptr<const ReferenceFile> reference) {
  const std::filesystem::path path = reference->path;
  references_[path] = std::move(reference);
}

std::shared_ptr<const ReferenceFile> OpenInput::reference(const std::filesystem::path& path) const {
  const auto found = references_.find(path);
  return found == references_.end() ? nullptr : found->second;
}

}  // namespace ks::app

#include "app/session/open_input.h"

#include "io/source/adjusted_source.h"

namespace ks::app {

void OpenInput::replace(const FilesToOpen& files, std::shared_ptr<FrameSource> whole,
                        ui::PlaceInFolder place) {
  std::error_code missing;
  file_ = {.path = files.source,
           .info = whole->info(),
           .folder = files.folder,
           .data_set = std::filesystem::is_directory(files.source, missing) ? files.source : files.folder,
           .place = std::move(place)};
  whole_ = std::move(whole);
  source_.reset();
  references_.clear();
  sync(files.reading);
}

void OpenInput::sync(const SourceOptions& reading) {
  if (!file_ || (source_ && file_->reading == reading)) return;
  source_ = io::with_options(*whole_, reading);
  file_->info = source_->info();
  file_->reading = reading;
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

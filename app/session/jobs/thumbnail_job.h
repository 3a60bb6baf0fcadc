#pragma once

#include "app/session/jobs/job.h"
#include "io/file/file_stamp.h"
#include "ui/model/scene.h"

namespace ks::app {

// Makes the small pictures of samples and folders, for those that are in view.
class ThumbnailJob {
 public:
  explicit ThumbnailJob(UiQueue& queue) : job_(queue) {}

  const ui::Thumbnails& state() const { return state_; }
  void show(const std::vector<ui::ThumbnailOf>& wanted);

 private:
  ui::Thumbnails state_;
  std::map<ui::ThumbnailOf, io::FileStamp> stamps_;  // of the files, when their thumbnails were made
  Job job_;
};

}  // namespace ks::app

#pragma once

#include "app/session/jobs/job.h"
#include "app/session/open_input.h"
#include "app/session/prompts.h"

namespace ks::app {

// Reads the file that is being compared with again whenever another program has rewritten it.
class ReferenceWatch {
 public:
  ReferenceWatch(UiQueue& queue, Prompts& prompts, OpenInput& input)
      : prompts_(prompts), input_(input), job_(queue) {}

  // Watches the reference that was opened from `path`, if there is one.
  void sync(const std::filesystem::path& path);

 private:
  Prompts& prompts_;
  OpenInput& input_;
  std::shared_ptr<const ReferenceFile> watched_;
  Job job_;
};

}  // namespace ks::app

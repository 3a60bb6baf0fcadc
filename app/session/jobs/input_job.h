#pragma once

#include "app/session/editor.h"
#include "app/session/jobs/job.h"
#include "app/session/open_input.h"
#include "app/session/prompts.h"

namespace ks::app {

// Does for the open input what takes too long for the window's thread: opens another of its channels, and
// finds the range of a deep clip, whose first frame is shown meanwhile.
class InputJob {
 public:
  InputJob(UiQueue& queue, Prompts& prompts, Editor& editor, OpenInput& input)
      : prompts_(prompts), editor_(editor), input_(input), job_(queue) {}

  void sync();
  bool running() const { return running_; }
  // Whether the pictures will change when it ends.
  bool changes_pictures() const { return running_ && (reopens_ || !input_.source()->info().window_is_given); }

 private:
  Prompts& prompts_;
  Editor& editor_;
  OpenInput& input_;
  std::shared_ptr<FrameSource> whole_;  // the source and the selection that the last work was for
  Selection selection_;
  bool running_ = false;
  bool reopens_ = false;
  Job job_;
};

}  // namespace ks::app

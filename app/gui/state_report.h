#pragma once

#include <filesystem>

#include "app/session/session.h"
#include "ui/shell/gui.h"
#include "ui/shell/input_queue.h"

namespace ks::app {

// Lets a test that drives the window see its state and find its controls. If KERNELSCOPE_STATE_FILE names a
// file, both are written to it as JSON after every frame.
class StateReport {
 public:
  StateReport();

  // `resting` says that no further frame is due.
  void write(const Session& session, const ui::Gui& gui, const ui::InputQueue& input, bool resting);

 private:
  std::filesystem::path path_;
  int frames_drawn_ = 0;
  int gl_errors_ = 0;
};

}  // namespace ks::app

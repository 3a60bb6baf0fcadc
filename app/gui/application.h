#pragma once

#include "app/cli/arguments.h"
#include "app/gui/presenter.h"
#include "app/gui/state_report.h"
#include "ui/shell/gui.h"
#include "ui/shell/window.h"

namespace ks::app {

// The window, its session and the loop between them.
class Application {
 public:
  // Opens the files that the arguments name, and then the window. Throws if either fails.
  // A file that takes long goes on opening behind the window, which then reports any failure.
  explicit Application(const Arguments& arguments);

  Session& session() { return session_; }
  ui::Window& window() { return window_; }
  ui::Gui& gui() { return gui_; }
  bool finished() const { return session_.quit_requested(); }

  // Sleeps until something happens or the time is up, and draws a frame if that would look different.
  // Returns whether it drew one.
  bool step(std::optional<double> longest_sleep = std::nullopt);
  // Steps until the result is final.
  void settle();
  // Draws a frame, and waits for OpenGL to finish it. It is not swapped.
  void draw_unswapped();

 private:
  Application(const Arguments& arguments, std::optional<StartupRequest> startup);
  // Returns whether the user did something.
  bool build_frame();

  ui::Window window_;
  ui::Gui gui_;
  Presenter presenter_;
  Session session_;
  StateReport report_;
  int frames_owed_ = 1;
};

}  // namespace ks::app

#pragma once

#include "app/gui/presenter.h"
#include "app/gui/state_report.h"
#include "ui/shell/gui.h"
#include "ui/shell/window.h"

namespace ks::app {

struct WindowOptions {
  Size size{};  // 0x0 for the default size
  bool may_use_interop = true;
  int threads = 0;
  UserFolders folders{};
};

// The window, its session and the loop between them.
class Application {
 public:
  // Opens the window, which is empty until its session is started. Throws Error if it cannot.
  explicit Application(const WindowOptions& options);

  Session& session() { return session_; }
  ui::Window& window() { return window_; }
  ui::Gui& gui() { return gui_; }
  bool finished() const { return session_.quit_requested(); }

  // Does what the user might have done.
  void apply(const ui::Action& action);
  // Sleeps until something happens or the time is up, and draws a frame if that would look different.
  // Returns whether it drew one.
  bool step(std::optional<double> longest_sleep = std::nullopt);
  // Steps until the result is final.
  void settle();
  // The same, but stops a clip that a lesson's step plays, which would never come to rest.
  void settle_paused();
  // Draws a frame, and waits for OpenGL to finish it. It is not swapped.
  void draw_unswapped();
  // Shows the frame, and gets ready for the next result.
  void swap();

 private:
  // These two add to the frames that are owed.
  void sleep(std::optional<double> longest);
  void take_news();
  // Builds one ImGui frame, and returns whether the user did something.
  bool build_frame();

  ui::Window window_;
  ui::Gui gui_;
  Presenter presenter_;
  Session session_;
  StateReport report_;
  int frames_owed_ = 1;
  int frames_undrawn_ = 0;  // built in a row
  Stopwatch since_drawn_;
};

}  // namespace ks::app

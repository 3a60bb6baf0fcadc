#pragma once

#include <memory>
#include <vector>

#include "ui/gl/surface.h"
#include "ui/model/action.h"
#include "ui/model/figure_options.h"
#include "ui/shell/landmark.h"

namespace ks::ui {

class Window;

// Draws a scene, and returns what the user did. It needs a Window.
class Gui {
 public:
  Gui();
  ~Gui();

  Surfaces& surfaces();
  // Call before each Window::begin_frame. Returns whether the scale or the theme has changed.
  bool restyle(const Scene& scene, Window& window);
  // Call between Window::begin_frame and Window::render.
  std::vector<Action> draw(const Scene& scene);
  // How soon the picture changes even if nothing happens: a tooltip appears, say.
  std::optional<double> seconds_until_change() const;
  // Whether the next frames will differ by themselves, as while the file browser waits for its folder.
  bool is_busy() const;
  // Call after a frame. Throws Error if the scene has no such figure.
  Figure figure(const Scene& scene, const FigureOptions& options);

  const Landmarks& landmarks() const;
  // The status bar's text about the pixel under the cursor.
  const std::string& probe() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ks::ui

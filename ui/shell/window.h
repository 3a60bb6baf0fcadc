#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image/buffer.h"
#include "ui/shell/input_queue.h"

struct GLFWwindow;

namespace ks::ui {

// The program's one window, with its OpenGL and ImGui contexts. It must outlive every OpenGL object.
class Window {
 public:
  // A size of 0x0 suits the monitor. Throws Error if there is no display, or no OpenGL 3.3.
  explicit Window(Size size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Ends a wait for events. Any thread may call it.
  static void wake();
  // Sleeps until there is an event or a wake-up, or the time is up. Returns whether the user did something.
  bool wait(std::optional<double> seconds);
  InputQueue& input() { return input_; }
  bool take_close_request();
  std::vector<std::filesystem::path> take_dropped_files();

  void begin_frame();
  // Each frame ends with either `render` or `discard_frame`.
  static void render();
  static void discard_frame();
  // Waits for OpenGL to do all that it has been asked to.
  static void finish();
  void swap();
  // The frame that has been drawn and not yet swapped, as RGB.
  Buffer screenshot() const;

  void set_title(const std::string& title);
  void resize(Size size);
  // How much larger than usual the monitor wants things drawn.
  float scale() const { return scale_; }
  void set_full_screen(bool wanted);
  // Call after the fonts have changed, outside a frame.
  void reload_fonts() const;
  // OpenGL's oldest unread error code, or 0.
  static unsigned take_gl_error();

 private:
  struct Glfw {
    Glfw();
    Glfw(const Glfw&) = delete;
    Glfw& operator=(const Glfw&) = delete;
    ~Glfw();
  };

  void listen();
  void read_scale();

  Glfw glfw_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  InputQueue input_;
  std::vector<std::filesystem::path> dropped_;
  std::string title_;
  double frame_time_ = 0;  // seconds
  float scale_ = 1;
  std::optional<std::array<int, 4>> windowed_place_;  // x, y, width and height before full screen
  int cursor_ = 0;
  bool resized_ = true;
  bool disturbed_ = false;  // a resize or a similar event has happened
};

}  // namespace ks::ui

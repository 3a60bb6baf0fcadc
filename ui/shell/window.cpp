#include "ui/shell/window.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>
#include <glad/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>

#include "core/base/error.h"
#include "platform/desktop.h"
#include "platform/process.h"
#include "ui/gl/render_target.h"
#include "ui/shell/imgui_version.h"

namespace ks::ui {
namespace {

constexpr Size smallest_size{800, 500};

std::string glfw_reason() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

Size size_for_monitor() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  Size room{1280, 720};
  float scale = 1;
  if (monitor != nullptr) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
  }
  const auto fitted = [&](float wanted, int available, int least) {
    return std::max(std::min(static_cast<int>(wanted * scale), available), least);
  };
  return {fitted(1440, room.width, smallest_size.width), fitted(860, room.height, smallest_size.height)};
}

// The monitor at a position, such as the projector if the window has been dragged there.
GLFWmonitor* monitor_at(int x, int y) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
      return monitor;
  }
  return glfwGetPrimaryMonitor();
}

GLFWwindow* create_window(Size size) {
  if (size == Size{}) size = size_for_monitor();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a lecturer uses other windows too
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "kernelscope");
  GLFWwindow* window = glfwCreateWindow(size.width, size.height, "KernelScope", nullptr, nullptr);
  if (window == nullptr)
    throw Error(fmt::format("the window needs OpenGL 3.3 ({}); update the graphics driver", glfw_reason()));
  return window;
}

// GLFW names keys by their place on a US keyboard, and a shortcut should follow the letter on the key.
int key_by_letter(int key, int scancode) {
  const char* name =
      key == GLFW_KEY_UNKNOWN || key > GLFW_KEY_WORLD_2 ? nullptr : glfwGetKeyName(key, scancode);
  if (name == nullptr || std::strlen(name) != 1) return key;
  if (*name == '+' || *name == '-') return *name == '+' ? GLFW_KEY_EQUAL : GLFW_KEY_MINUS;
  return *name >= 'a' && *name <= 'z' ? GLFW_KEY_A + (*name - 'a') : key;
}

}  // namespace

Window::Glfw::Glfw() {
  platform::ignore_closed_windows();
#ifdef GLFW_PLATFORM
  // GLFW 3.4 would prefer Wayland, which does not tell a window on which monitor it is.
  if (platform::environment("DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  if (glfwInit() == GLFW_FALSE) {
    throw Error(fmt::format("no window can be opened ({}); the commands in 'kernelscope --help' need none",
                            glfw_reason()));
  }
}

Window::Glfw::~Glfw() {
  glfwTerminate();
}

Window::Window(Size size) : window_(create_window(size), glfwDestroyWindow) {
  read_scale();
  const auto scaled = [&](int length) { return static_cast<int>(static_cast<float>(length) * scale()); };
  glfwSetWindowSizeLimits(window_.get(), scaled(smallest_size.width), scaled(smallest_size.height),
                          GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_.get());
  if (gladLoadGL(glfwGetProcAddress) == 0)
    throw Error("OpenGL's functions cannot be loaded; update the graphics driver");
  glfwSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;  // an idle window draws nothing
  imgui::take_input_at_once(ImGui::GetIO());
  ImGui_ImplGlfw_InitForOpenGL(window_.get(), /*install_callbacks=*/false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  listen();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::listen() {
  GLFWwindow* window = window_.get();
  glfwSetWindowUserPointer(window, this);
  static constexpr auto self = [](GLFWwindow* from) {
    return static_cast<Window*>(glfwGetWindowUserPointer(from));
  };
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
    self(from)->input_.push(InputQueue::Move{static_cast<float>(x), static_cast<float>(y)});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int entered) {
    const bool dragging = glfwGetMouseButton(from, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    if (entered == GLFW_FALSE && !dragging) self(from)->input_.push(InputQueue::Move{-FLT_MAX, -FLT_MAX});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
    self(from)->input_.push(InputQueue::Button{button, action == GLFW_PRESS, modifiers});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
    self(from)->input_.push(InputQueue::Wheel{static_cast<float>(x), static_cast<float>(y)});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
    self(from)->disturbed_ = true;  // ImGui repeats a held key by itself, but only in frames that are drawn
    if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
    self(from)->input_.push(InputQueue::Key{key_by_letter(key, scancode), action == GLFW_PRESS, modifiers});
  });
  glfwSetCharCallback(
      window, [](GLFWwindow* from, unsigned code) { self(from)->input_.push(InputQueue::Character{code}); });
  glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
    self(from)->dropped_.insert(self(from)->dropped_.end(), paths, paths + count);
  });
  glfwSetWindowCloseCallback(window, [](GLFWwindow* from) { self(from)->disturbed_ = true; });
  glfwSetWindowContentScaleCallback(window, [](GLFWwindow* from, float, float) {
    self(from)->read_scale();
    self(from)->disturbed_ = true;
  });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) { self(from)->disturbed_ = true; });
  glfwSetFramebufferSizeCallback(
      window, [](GLFWwindow* from, int, int) { self(from)->disturbed_ = self(from)->resized_ = true; });
}

void Window::wake() {
  glfwPostEmptyEvent();
}

bool Window::wait(std::optional<double> seconds) {
  if (!input_.empty() || (seconds && *seconds <= 0)) {
    glfwPollEvents();
  } else if (seconds) {
    glfwWaitEventsTimeout(*seconds);
  } else {
    glfwWaitEvents();
  }
  return std::exchange(disturbed_, false) || !input_.empty() || !dropped_.empty();
}

bool Window::take_close_request() {
  const bool requested = glfwWindowShouldClose(window_.get()) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);
  return requested;
}

std::vector<std::filesystem::path> Window::take_dropped_files() {
  return std::exchange(dropped_, {});
}

void Window::begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  // The back end asks the X server several questions, which takes a quarter of a frame's time. Since the
  // input comes from our queue, the back end is needed only for a new size or a new shape of the cursor.
  const bool new_cursor = std::exchange(cursor_, ImGui::GetMouseCursor()) != ImGui::GetMouseCursor();
  if (std::exchange(resized_, false) || new_cursor) ImGui_ImplGlfw_NewFrame();
  const double now = glfwGetTime();
  ImGui::GetIO().DeltaTime = static_cast<float>(std::max(now - std::exchange(frame_time_, now), 1e-6));
  input_.feed(ImGui::GetIO());
  ImGui::NewFrame();
  imgui::dim_at_once();
}

void Window::render() {
  ImGui::Render();
  const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::discard_frame() {
  ImGui::EndFrame();
}

void Window::finish() {
  glFinish();
}

void Window::swap() {
  glfwSwapBuffers(window_.get());
}

Buffer Window::screenshot() const {
  Size size;
  glfwGetFramebufferSize(window_.get(), &size.width, &size.height);
  return read_pixels(0, 0, size);
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_.get(), title.c_str());
}

void Window::resize(Size size) {
  glfwSetWindowSize(window_.get(), size.width, size.height);
}

void Window::read_scale() {
  float content = 1;
  glfwGetWindowContentScale(window_.get(), &content, nullptr);
  // Where the framebuffer is finer than the window's coordinates, the scale is in that already.
  int window_width = 0;
  int framebuffer_width = 0;
  glfwGetWindowSize(window_.get(), &window_width, nullptr);
  glfwGetFramebufferSize(window_.get(), &framebuffer_width, nullptr);
  scale_ = framebuffer_width > window_width ? 1 : std::clamp(content, 1.0F, 4.0F);
}

void Window::set_full_screen(bool wanted) {
  if (wanted == windowed_place_.has_value()) return;
  resized_ = true;  // the event may come after the frames that lay out the change
  if (windowed_place_) {
    const auto [x, y, width, height] = *windowed_place_;
    glfwSetWindowMonitor(window_.get(), nullptr, x, y, width, height, GLFW_DONT_CARE);
    windowed_place_.reset();
    return;
  }
  auto& [x, y, width, height] = windowed_place_.emplace();
  glfwGetWindowPos(window_.get(), &x, &y);
  glfwGetWindowSize(window_.get(), &width, &height);
  GLFWmonitor* monitor = monitor_at(x + width / 2, y + height / 2);
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode != nullptr)
    glfwSetWindowMonitor(window_.get(), monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
}

void Window::reload_fonts() const {
  if (frame_time_ == 0) return;  // the first frame makes the texture
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

unsigned Window::take_gl_error() {
  return glGetError();
}

}  // namespace ks::ui

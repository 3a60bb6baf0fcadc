// Throws seeded random clicks, drags, keys, resizes and actions at the whole application.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "app/cli/startup.h"
#include "core/base/numbers.h"
#include "tests/support/memory_in_use.h"
#include "tests/support/monkey.h"
#include "tests/support/support.h"
#include "ui/gl/calls.h"
#include "ui/shell/imgui_version.h"
#include "ui/shell/shortcuts.h"

namespace ks::test {
namespace {

namespace fs = std::filesystem;
using Input = ui::InputQueue;

// Whatever the application saves or keeps lands in here.
class OwnHome {
 public:
  OwnHome() {
    fs::create_directories(folder_ / "a/b/c");
    fs::current_path(folder_ / "a/b/c");
    set_home(fs::current_path());
  }
  OwnHome(const OwnHome&) = delete;
  OwnHome& operator=(const OwnHome&) = delete;
  ~OwnHome() {
    std::error_code gone;
    fs::current_path(before_, gone);
  }

 private:
  fs::path before_ = fs::current_path();
  TemporaryFolder folder_;
};

class WindowEndurance : public testing::Test {
 protected:
  static constexpr Size first_size{1000, 620};

  app::Session& session() { return application_.session(); }

  // Every OpenGL call is still made and checked, but no pixel is filled: nothing reads those of a passing
  // frame, and a software renderer would spend half of the test's time on them.
  void act(int count) {
    glEnable(GL_RASTERIZER_DISCARD);
    for (int i = 0; i < count; ++i) {
      gesture();
      take_input();
    }
    glDisable(GL_RASTERIZER_DISCARD);
  }

  void settle() {
    test::settle(session(), [this] { application_.step(0.005); });
  }

  Buffer on_screen() { return application_.gui().surfaces().output.read_back(); }

  // The same file, settings and size each time.
  MemoryInUse memory_at_rest() {
    for (int dialogs = 0; dialogs < 3; ++dialogs) press(GLFW_KEY_ESCAPE);
    take_input();
    session().apply(ui::GoToStep{-1});
    ui::Controls controls;
    controls.input = session().scene().controls.input;
    controls.document.chain = {{Parameters(operations().find("hog"))}};
    session().apply(ui::SetControls{controls});
    session().apply(ui::OpenSample{0});
    application_.window().resize(first_size);
    while (!session().scene().opening.empty()) application_.step(0.005);
    session().apply(ui::Answer::discard);
    settle();
    application_.draw_unswapped();
    application_.draw_unswapped();
    return memory_in_use();
  }

  void quit() {
    session().apply(ui::Request::quit);
    session().apply(ui::Answer::discard);
    while (!application_.finished()) application_.step(0.005);
  }

 private:
  void send(const Input::Event& event) { application_.window().input().push(event); }

  void take_input() {
    do {
      application_.step(0);
    } while (!application_.window().input().empty());
  }

  void press(int key) {
    send(Input::Key{key, true});
    send(Input::Key{key, false});
  }

  void click() {
    send(Input::Button{0, true});
    send(Input::Button{0, false});
  }

  // Somewhere on a control, and often on a picture.
  Input::Move place() {
    const ui::Landmarks& all = application_.gui().landmarks();
    auto chosen = monkey_.below(4) == 0 ? all.find(monkey_.below(2) == 0 ? "input" : "output") : all.end();
    // A menu that is open comes first, and its entries are few among all.
    const auto entries = std::ranges::subrange(all.lower_bound("menu "), all.lower_bound("menu!"));
    if (!entries.empty()) chosen = std::next(entries.begin(), monkey_.below(std::ranges::distance(entries)));
    if (chosen == all.end()) chosen = std::next(all.begin(), monkey_.below(all.size()));
    if (chosen->first == "menu Projector")
      return {0, 0};  // a virtual display has no other modes to resize to
    const auto share = [this] { return static_cast<float>(monkey_.below(100)) / 100; };
    const ui::Landmark& area = chosen->second;
    return {std::lerp(area.left, area.right, share()), std::lerp(area.top, area.bottom, share())};
  }

  void drag() {
    const Input::Move from = place();
    send(from);
    send(Input::Button{0, true});
    send(Input::Move{from.x + static_cast<float>(monkey_.below(200) - 100),
                     from.y + static_cast<float>(monkey_.below(120) - 60)});
    send(Input::Button{0, false});
  }

  void press_shortcut() {
    const ui::ShortcutGroup& group = ui::shortcut_groups()[monkey_.below(ui::shortcut_groups().size())];
    const ui::Shortcut& shortcut = group.shortcuts[monkey_.below(group.shortcuts.size())];
    if (shortcut.key == GLFW_KEY_F11) return;
    const auto hold = [&, keys = std::string_view(shortcut.keys)](bool down) {
      if (keys.starts_with("Ctrl+")) send(Input::Key{GLFW_KEY_LEFT_CONTROL, down});
      if (keys.find("Shift+") != std::string_view::npos) send(Input::Key{GLFW_KEY_LEFT_SHIFT, down});
    };
    hold(true);
    press(shortcut.key);
    hold(false);
  }

  void gesture() {
    const int kind = monkey_.below(100);
    if (application_.gui().landmarks().contains("All files")) {
      press(kind < 50 ? GLFW_KEY_ESCAPE : GLFW_KEY_ENTER);  // a click could lead out of our own folder
    } else if (kind < 50 || session().scene().question) {
      session().apply(monkey_.next(session().scene()));
    } else if (kind < 70) {
      send(place());
      click();
      if (kind < 53) click();
    } else if (kind < 82) {
      drag();
    } else if (kind < 85) {
      send(place());
      send(Input::Wheel{0, static_cast<float>(monkey_.below(13) - 6)});
    } else if (kind < 98) {
      press_shortcut();
    } else {
      application_.window().resize({800 + monkey_.below(500), 500 + monkey_.below(250)});
    }
  }

  static app::Arguments arguments() {
    app::Arguments given;
    given.operations = &operations();
    given.window_size = first_size;
    return given;
  }

  OwnHome home_;
  Monkey monkey_{11};
  const std::unique_ptr<app::Application> owned_ = app::open_window(arguments());
  app::Application& application_ = *owned_;
};

// From the middle third to the last: in the first, the drivers load each kernel and shader. The least of each
// counts, since cancelled work may still be ending.
std::int64_t growth(std::span<const MemoryInUse> rounds, std::int64_t MemoryInUse::* kind) {
  const std::size_t third = rounds.size() / 3;
  return std::ranges::min(rounds.last(third), {}, kind).*kind -
         std::ranges::min(rounds.subspan(third, third), {}, kind).*kind;
}

int rounds() {
  const char* given =
      std::getenv("KERNELSCOPE_ENDURANCE_ROUNDS");  // NOLINT(concurrency-mt-unsafe): it stays as it is
  return std::max(parse_integer(given != nullptr ? given : "").value_or(0), 12);
}

TEST_F(WindowEndurance, AfterThousandsOfGesturesNothingIsStaleOrHasGrown) {
  std::vector<MemoryInUse> memory;
  int checked = 0;
  for (int round = 0; round < rounds(); ++round) {
    for (int part = 0; part < 2; ++part) {
      act(100);
      settle();
      checked += expect_fresh_result(session().scene(), [this] { return on_screen(); }) ? 1 : 0;
    }
    const MemoryInUse& now = memory.emplace_back(memory_at_rest());
    fmt::print("At rest: {} kB of heap, {} OpenGL objects, {} kB on the GPU\n", now.heap_bytes >> 10,
               now.gl_objects, now.gpu_bytes >> 10);
    ASSERT_EQ(ui::Window::take_gl_error(), 0U);
  }
  EXPECT_GT(checked, 8);
  // The log of runs grows up to its limit, and the drivers keep some room in hand.
  EXPECT_LE(growth(memory, &MemoryInUse::heap_bytes), 8 << 20);
  EXPECT_LE(growth(memory, &MemoryInUse::gpu_bytes), 8 << 20);
  EXPECT_LE(growth(memory, &MemoryInUse::gl_objects), 8);
  act(100);
  quit();
}

// The window's tests rely on that: they fail if the program aborts.
TEST(ImGuiDeathTest, AFailedAssertionAborts) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(ImGui::GetIO(), "No current context");
}

}  // namespace
}  // namespace ks::test

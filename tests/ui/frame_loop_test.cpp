// Which of the frames that the application builds are drawn.
#include <gtest/gtest.h>

#include "app/gui/application.h"
#include "tests/support/support.h"
#include "ui/shell/imgui_version.h"

namespace ks::test {
namespace {

TEST(FrameLoop, DrawsEveryThirdFrameOfAStreamOfInput) {
  const TemporaryFolder folder;
  app::Application application({.size = {800, 500}, .folders = {folder / "config", folder / "state"}});
  while (!application.step(0)) {
  }
  // Each press and each release takes a frame.
  for (int event = 0; event < 30; ++event)
    application.window().input().push(ui::InputQueue::Key{GLFW_KEY_F9, event % 2 == 0});
  std::string drawn;
  while (drawn.size() < 30) drawn += application.step(0) ? '#' : '.';
  EXPECT_EQ(drawn, "..#..#..#..#..#..#..#..#..#..#");
}

}  // namespace
}  // namespace ks::test

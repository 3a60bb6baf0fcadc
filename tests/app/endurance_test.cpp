// Throws seeded random actions at a session, without waiting for any of them.
#include <gtest/gtest.h>

#include "tests/support/monkey.h"

namespace ks::test {
namespace {

class LastShown final : public app::Display {
 public:
  void check_fits(Size /*picture*/) const override {}
  Outcome show(const Buffer& /*input*/, const Buffer& output) override {
    values = output;
    return {};
  }

  Buffer values;
};

TEST(Endurance, AfterThousandsOfRandomActionsNothingIsStale) {
  Monkey monkey(7);
  LastShown display;
  app::Session session(display, 2, [] {});
  const auto act = [&](int count) {
    for (int i = 0; i < count; ++i) {
      session.apply(monkey.next(session.scene()));
      session.await_preview(std::chrono::microseconds(1500));
      session.update();
    }
  };
  session.apply(ui::OpenSample{0});
  int checked = 0;
  for (int round = 0; round < 30; ++round) {
    act(100);
    settle(session, [&] {
      session.update();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
    checked += expect_fresh_result(session.scene(), [&] { return display.values; }) ? 1 : 0;
  }
  EXPECT_GT(checked, 10);
  act(100);  // so that it ends while it is busy
}

}  // namespace
}  // namespace ks::test

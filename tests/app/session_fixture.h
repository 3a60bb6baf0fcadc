#pragma once

#include <thread>

#include "app/session/session.h"
#include "core/base/error.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"
#include "tests/support/support.h"

namespace ks::test {

class FakeDisplay final : public app::Display {
 public:
  void check_fits(Size picture) const override {
    if (picture.width == 600) throw Error("too wide for this display");
  }

  Outcome show(const Buffer& /*input*/, const Buffer& output) override {
    last_output = output;
    return {};
  }

  Buffer last_output;
};

class SessionTest : public testing::Test {
 protected:
  const ui::Scene& scene() const { return session_.scene(); }

  void run_until(const std::function<bool()>& condition) {
    const Stopwatch patience;
    while (!condition()) {
      if (patience.milliseconds() > 120'000) throw std::runtime_error("the session never got there");
      session_.update();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  void settle() {
    run_until([&] { return session_.settled() && !scene().tracking.running && !scene().comparison.running; });
  }

  void open(std::vector<std::filesystem::path> paths) {
    session_.apply(ui::OpenFiles{std::move(paths)});
    settle();
  }

  void set(const std::string& command, int frame = 0) {
    ui::Controls controls = scene().controls;
    const Parameters parameters = parameters_from(command);
    controls.select(parameters.handle());
    controls.current() = parameters;
    controls.frame = frame;
    session_.apply(ui::SetControls{controls});
  }

  engine::Recipe reference_recipe() const {
    const Parameters& parameters = scene().controls.current();
    return {parameters, parameters.operation().oracle_variant()};
  }

  const std::filesystem::path heart_ = io::asset("samples/heart.avi");
  const std::filesystem::path camera_ = io::asset("samples/camera.png");
  const TemporaryFolder folder_;
  FakeDisplay display_;
  engine::Runner runner_{0};
  app::Session session_{display_, 2, [] {}};
};

}  // namespace ks::test

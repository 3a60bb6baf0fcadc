#include <gmock/gmock.h>

#include <latch>

#include "app/session/jobs/job.h"
#include "app/session/playback.h"

namespace ks::test {
namespace {

using namespace std::chrono_literals;

TEST(LatestTaskThread, TheNewestRequestWinsAndTheRunningOneIsToldToStop) {
  std::latch started(1);
  std::latch posted(1);
  std::latch done(1);
  std::vector<std::string> log;
  app::LatestTaskThread lane;
  lane.post([&](const std::stop_token& stop) {
    started.count_down();
    posted.wait();
    log.emplace_back(stop.stop_requested() ? "first, stopped" : "first");
  });
  started.wait();
  lane.post([&](const std::stop_token&) { log.emplace_back("second"); });
  lane.post([&](const std::stop_token& stop) {
    log.emplace_back(stop.stop_requested() ? "third, stopped" : "third");
    done.count_down();
  });
  posted.count_down();
  done.wait();
  EXPECT_THAT(log, testing::ElementsAre("first, stopped", "third"));
}

TEST(Job, ResultsThatAreUnderWayWhenItIsCancelledAreDropped) {
  app::UiQueue queue([] {});
  app::Job job(queue);
  bool heard = false;
  job.start([&](const app::Job::Progress& progress) { progress.post([&] { heard = true; }); },
            [&](const std::string&) { heard = true; });
  ASSERT_TRUE(queue.wait_for(60s));
  job.cancel();
  queue.deliver();
  EXPECT_FALSE(heard);
}

TEST(Playback, KeepsTheClipsRateAndSkipsNoFrame) {
  const SourceInfo clip{.size = {}, .frames = 3, .frames_per_second = 10, .format = "", .warnings = {}};
  ui::Controls controls;
  controls.playing = true;
  app::Playback playback;
  const auto frame_at = [&](std::chrono::milliseconds time, bool ready = true) {
    playback.advance(controls, clip, ready, app::Playback::Clock::time_point(time));
    return controls.frame;
  };
  EXPECT_EQ(frame_at(0ms), 0);
  EXPECT_EQ(frame_at(99ms), 0);
  EXPECT_EQ(frame_at(110ms), 1);
  EXPECT_EQ(frame_at(900ms, false), 1);
  EXPECT_EQ(frame_at(901ms), 2);
  EXPECT_EQ(frame_at(1001ms), 0);

  controls.loop = false;
  controls.frame = 2;
  EXPECT_EQ(frame_at(2000ms), 2);
  EXPECT_FALSE(controls.playing);
}

}  // namespace
}  // namespace ks::test

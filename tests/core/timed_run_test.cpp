#include "core/compare/timed_run.h"

#include <gtest/gtest.h>

namespace ks::test {
namespace {

class TimingGraph : public testing::Test {
 protected:
  void add(std::size_t count, const std::string& variant, const Timing& timing,
           const std::string& flags = "") {
    runs_.insert(runs_.end(), count,
                 {.timing = timing, .operation = "blur", .variant = variant, .flags = flags, .size = {8, 8}});
  }
  double room() const { return time_to_fit(runs_); }

 private:
  std::vector<TimedRun> runs_;
};

TEST_F(TimingGraph, HasNoRoomForLoadingAndAllocating) {
  add(1, "cuda-tuned", {.compute = 2, .load = 300, .allocate = 40});
  add(2, "cuda-tuned", {.compute = 2});
  EXPECT_DOUBLE_EQ(room(), 2);
}

TEST_F(TimingGraph, FitsTwoVariantsThatCanBothBeRead) {
  add(16, "cpu-serial", {.compute = 12});
  add(16, "cpu-threads", {.compute = 3});
  EXPECT_DOUBLE_EQ(room(), 12);
}

TEST_F(TimingGraph, LetsAMuchSlowerVariantRunOffTheTop) {
  add(16, "cpu-serial", {.compute = 500});
  add(16, "cuda-tuned", {.compute = 0.25});
  EXPECT_DOUBLE_EQ(room(), 2);
}

TEST_F(TimingGraph, LetsAVariantsFirstRunGoOffTheTop) {
  add(16, "cpu-simd", {.compute = 0.25});
  add(1, "cuda-tuned", {.upload = 0.25, .compute = 0.0125, .display = 0.5, .launch = 1});
  add(15, "cuda-tuned", {.compute = 0.0125});
  EXPECT_DOUBLE_EQ(room(), 0.1);
}

TEST_F(TimingGraph, KeepsItsScaleWhenRepeatsFollowADrag) {
  for (int step = 0; step < 30; ++step)
    add(1, "cuda-tuned", {.compute = 0.25, .display = 8}, std::to_string(step));
  const double dragging = room();
  add(15, "cuda-tuned", {.compute = 0.25}, "29");
  EXPECT_DOUBLE_EQ(room(), dragging);
}

TEST_F(TimingGraph, FitsASingleSlowRunWithNewSettings) {
  add(100, "cpu-simd", {.compute = 1});
  add(1, "cpu-simd", {.compute = 70}, "--size 31");
  EXPECT_DOUBLE_EQ(room(), 70);
}

}  // namespace
}  // namespace ks::test

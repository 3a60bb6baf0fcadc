#include "cpu/robust_tracker.h"

#include "core/operations/robust/start.h"
#include "cpu/bands.h"

namespace ks::cpu {
namespace {

// A team of one thread.
struct Alone : PatchLoops {
  template <class Work>
  void each(int count, const Work& work) const {
    robust::OneByOne::each(count, work);
  }

  template <class Pair>
  void dots(int count, const Pair& pair, float* sums) const {
    for (int i = 0; i < count; ++i) sums[i] = dot(*pair(i).first, *pair(i).second);
  }
};

class RobustTracker final : public Tracker {
 public:
  RobustTracker(int threads, const PatchLoops& loops) : threads_(threads), team_{loops} {}

  void start(const Buffer& frame, const Contours& contours) override {
    neighbourhoods_ = robust::neighbourhoods_of(contours);
    followers_ = robust::followers_of(contours);
    memories_.resize(followers_.size());
    steps_.resize(followers_.size());
    corrections_.resize(followers_.size());
    run("begin", robust::begin<Alone>, frame);
  }

  void step(const Buffer& frame) override {
    run("measure the step", robust::measure_step<Alone>, frame);
    run("measure the drift", robust::measure_drift<Alone>, frame);
    run("settle", robust::settle<Alone>, frame);
  }

  std::vector<TrackedPoint> points() override { return robust::report(followers_); }

 private:
  void run(const char* name, robust::Stage<Alone> stage, const Buffer& frame) {
    const robust::State state{neighbourhoods_.data(), followers_.data(), memories_.data(), steps_.data(),
                              corrections_.data()};
    for_each_band(Rows::of_points(name, followers_.size()), threads_, [&](int begin, int end) {
      alignas(64) robust::Scratch work;
      for (int point = begin; point < end; ++point) stage(team_, work, state, frame.pixels(), point);
    });
  }

  int threads_;
  Alone team_;
  std::vector<robust::Neighbourhood> neighbourhoods_;
  std::vector<robust::Follower> followers_;
  std::vector<robust::Memories> memories_;
  std::vector<robust::Shift> steps_;
  std::vector<robust::Shift> corrections_;
};

}  // namespace

std::unique_ptr<Tracker> make_robust_tracker(int threads, const PatchLoops& loops) {
  return std::make_unique<RobustTracker>(threads, loops);
}

}  // namespace ks::cpu

#include "cpu/robust_tracker.h"

#include "core/image/buffer_pool.h"
#include "core/operations/robust/start.h"
#include "core/operations/track.h"
#include "cpu/bands.h"

namespace ks::cpu {
namespace {

class RobustTracker final : public Tracker {
 public:
  RobustTracker(double scale, int threads, RunStage run_stage)
      : scale_(scale), threads_(threads), run_stage_(run_stage) {}

  void start(const Buffer& frame, const Contours& contours) override {
    course_ = {contours, scale_, frame.shape().size()};
    neighbourhoods_ = course_.neighbourhoods();
    followers_ = course_.followers();
    memories_.resize(followers_.size());
    sightings_.resize(followers_.size());
    for (std::vector<robust::Shift>* shifts : {&steps_, &skips_, &corrections_})
      shifts->resize(followers_.size());
    run("begin", RobustStage::begin, course_.advance(reduced(frame)));
  }

  void step(const Buffer& frame) override {
    const robust::Frames frames = course_.advance(reduced(frame));
    run("measure the step", RobustStage::measure_step, frames, robust::part_count);
    run("measure the drift", RobustStage::measure_drift, frames);
    run("settle", RobustStage::settle, frames);
  }

  std::vector<TrackedPoint> points() override { return course_.report(followers_); }

 private:
  Buffer reduced(const Buffer& frame) {
    const int factor = course_.scale().reduction;
    if (factor == 1) return frame;
    Buffer small = pool_.take(course_.scale().reduced(frame.shape().size()));
    for_each_row(small.shape().height, threads_,
                 [factor, from = frame.pixels(), to = small.mutable_pixels()](int y) {
                   for (int x = 0; x < to.width; ++x) to(x, y) = robust::reduced_pixel(from, factor, x, y);
                 });
    return small;
  }

  void run(const char* name, RobustStage stage, const robust::Frames& frames, int parts = 1) {
    const robust::State state{neighbourhoods_.data(), followers_.data(), memories_.data(),
                              sightings_.data(),      steps_.data(),     skips_.data(),
                              corrections_.data()};
    for_each_band(Rows::of_points(name, followers_.size()), threads_, [&](int begin, int end) {
      alignas(64) robust::Scratch work;
      for (int point = begin; point < end; ++point) {
        for (int part = 0; part < parts; ++part) run_stage_(stage, work, state, frames, {point, part});
      }
    });
  }

  double scale_;
  int threads_;
  RunStage run_stage_;
  BufferPool pool_;
  robust::Course course_;
  std::vector<robust::Neighbourhood> neighbourhoods_;
  std::vector<robust::Follower> followers_;
  std::vector<robust::Memories> memories_;
  std::vector<robust::Sighting> sightings_;
  std::vector<robust::Shift> steps_;
  std::vector<robust::Shift> skips_;
  std::vector<robust::Shift> corrections_;
};

}  // namespace

std::unique_ptr<Tracker> make_robust_tracker(const Parameters& parameters, int threads, RunStage run_stage) {
  return std::make_unique<RobustTracker>(parameters.as<TrackParameters>().scale, threads, run_stage);
}

}  // namespace ks::cpu

#include "cpu/classic_tracker.h"

#include <algorithm>
#include <iterator>

#include "cpu/bands.h"

namespace ks::cpu {
namespace {

class ClassicTracker final : public Tracker {
 public:
  ClassicTracker(const TrackParameters& track, int threads, ScoreCandidates score)
      : track_(track), threads_(threads), score_(score) {}

  void start(const Buffer& frame, const Contours& contours) override {
    steps_ = 0;
    states_.clear();
    for (const Point point : all_points(contours)) {
      states_.push_back(
          {classic::start_at(point), std::vector<classic::TemplateValue>(classic::template_area(track_))});
      update_template(states_.back(), frame.pixels(), 0);
    }
  }

  void step(const Buffer& frame) override {
    const bool update = ++steps_ % classic::frames_between_updates == 0;
    for_each_band(Rows::of_points("match", states_.size()), threads_, [&](int begin, int end) {
      std::vector<double> scores(classic::candidate_count(track_));
      for (State& state : std::span(states_).subspan(begin, end - begin)) {
        score_(track_, frame.pixels(), state.follower, state.values.data(), scores.data());
        classic::move_to_best(track_, state.follower, scores.data());
        if (update) update_template(state, frame.pixels(), track_.alpha);
      }
    });
  }

  std::vector<TrackedPoint> points() override {
    std::vector<TrackedPoint> points;
    std::ranges::transform(states_, std::back_inserter(points), classic::report, &State::follower);
    return points;
  }

 private:
  struct State {
    classic::Follower follower;
    std::vector<classic::TemplateValue> values;
  };

  void update_template(State& state, Pixels frame, double kept) const {
    state.follower.anchor = state.follower.position;
    const int side = classic::template_side(track_);
    auto value = state.values.begin();
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column, ++value) {
        *value = classic::blended(track_, frame, state.follower.position, column, row, *value, kept);
      }
    }
  }

  TrackParameters track_;
  int threads_;
  ScoreCandidates score_;
  std::vector<State> states_;
  int steps_ = 0;
};

}  // namespace

std::unique_ptr<Tracker> make_classic_tracker(const Parameters& parameters, int threads,
                                              ScoreCandidates score) {
  return std::make_unique<ClassicTracker>(parameters.as<TrackParameters>(), threads, score);
}

}  // namespace ks::cpu

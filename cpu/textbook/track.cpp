#include "cpu/classic_tracker.h"
#include "cpu/kernels.h"

namespace ks::cpu {
namespace {

void score_one_by_one(const TrackParameters& track, Pixels frame, const classic::Follower& follower,
                      const classic::TemplateValue* values, double* scores) {
  for (int candidate = 0; candidate < classic::candidate_count(track); ++candidate) {
    scores[candidate] = classic::candidate_score(track, frame, follower, values, candidate);
  }
}

}  // namespace

std::unique_ptr<Tracker> track_textbook(const Parameters& parameters, int threads) {
  return make_classic_tracker(parameters, threads, score_one_by_one);
}

}  // namespace ks::cpu

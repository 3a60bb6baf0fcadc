#include "cpu/kernels.h"
#include "cpu/robust_tracker.h"

namespace ks::cpu {
namespace {

struct PlainLoops {
  static void sample(Pixels frame, const robust::Pose& pose, robust::Patch& patch) {
    robust::OneByOne::sample(frame, pose, patch);
  }

  static float dot(const robust::Patch& a, const robust::Patch& b) {
    std::array<float, robust::patch_side> columns;
    for (int x = 0; x < robust::patch_side; ++x) columns[x] = robust::column_product(a, b, x);
    return robust::folded_sum(columns);
  }

  static void score(const robust::SearchInput& input, robust::Patch& scores) {
    for (int i = 0; i < robust::patch_area; ++i) scores[i] = robust::candidate_score(input, i);
  }
};

}  // namespace

std::unique_ptr<Tracker> robust_track_textbook(const Parameters& parameters, int threads) {
  return make_robust_tracker(parameters, threads, run_stage<PlainLoops>);
}

}  // namespace ks::cpu

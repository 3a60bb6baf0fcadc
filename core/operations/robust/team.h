#pragma once

#include "core/operations/robust/patch.h"

// A Team is the threads that work on one point: one on the CPU, a block on the GPU. All of them run the same
// code and hold the same local values. They share out these calls, which they enter and leave together:
//   each(count, work)            work(i) for every i below count
//   grid(width, height, work)    work(x, y) for every place in that rectangle
//   sample(pixels, pose, patch)  sample_at for every sample
//   dots(count, pair, sums)      sums[i] is the dot product of the two patches that pair(i) points to
//   score(input, scores)         candidate_score for every candidate
// Only these calls write to memory that the team shares.
namespace ks::robust {

struct PatchPair {
  const Patch* first;
  const Patch* second;
};

// The fit explains what it sees as a sum of these patches, each times the weights.
enum Term : std::uint8_t { move_x, move_y, x_by_x, y_by_x, x_by_y, y_by_y, brightness, contrast, term_count };
inline constexpr int term_pairs = term_count * (term_count + 1) / 2;

inline constexpr int blur_reach = 3;  // samples
inline constexpr int blur_margin = blur_reach * patch_side;

struct Scratch {
  std::array<Patch, term_count> terms;  // free for other uses outside a fit
  Patch seen;
  SearchInput search;  // its region is free for other uses outside a search
  std::array<float, term_pairs> sums;
  std::array<int, patch_side> best_in_column;
};

// The plainest team: one thread, with one sample at a time.
struct OneByOne {
  template <class Work>
  static void each(int count, const Work& work) {
    for (int i = 0; i < count; ++i) work(i);
  }
  template <class Work>
  static void grid(int width, int height, const Work& work) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) work(x, y);
    }
  }
  static void sample(Pixels frame, const Pose& pose, Patch& patch) {
    for (int i = 0; i < patch_area; ++i) patch[i] = sample_at(frame, pose.place(offset_of(i)));
  }
};

template <class Team>
KS_HOST_DEVICE void sample(const Team& team, const Frame& frame, const Pose& pose, Patch& patch) {
  team.sample(frame.pixels, frame.in_pixels(pose), patch);
}

// Calls use(i, the mean around sample i). Rows run into each other, but the window hides their ends.
template <class Team, class Use>
KS_HOST_DEVICE void blur(const Team& team, Scratch& work, const Patch& patch, const Use& use) {
  float* rows = work.search.region.data() + blur_margin;
  float* columns = rows + patch_area + 2 * blur_margin;
  const auto mean = [](const float* middle, int stride) {
    float sum = 0;
    for (int tap = -blur_reach; tap <= blur_reach; ++tap) sum += middle[tap * stride];
    return sum * (1.0F / (2 * blur_reach + 1));
  };
  team.each(patch_area, [&](int i) { rows[i] = patch[i]; });
  team.each(blur_margin, [&](int i) {
    rows[i - blur_margin] = patch[i];
    rows[patch_area + i] = patch[patch_area - blur_margin + i];
    columns[i - blur_margin] = columns[patch_area + i] = 0;
  });
  team.each(patch_area, [&](int i) { columns[i] = mean(rows + i, patch_side); });
  team.each(patch_area, [&](int i) { use(i, mean(columns + i, 1)); });
}

}  // namespace ks::robust

#pragma once

#include "core/operations/robust/search.h"

// A steady artefact matches itself perfectly, so no match can reveal it. The differences between frames can,
// because the artefact is missing from them.
namespace ks::robust {

inline constexpr float unchanged_levels = 1.5F;  // what compression alone does to a steady pixel
inline constexpr float frozen_share = 0.5F;      // of a patch's contrast, on pixels that do not change
inline constexpr float live_share = 0.02F;       // of a frame's pixels, below which it is a repeated frame
inline constexpr float text_share =
    0.06F;  // of a patch's contrast, on pixels that do not change amid others that do

struct Surroundings {
  bool live = false;    // whether the frame differs from the one before
  bool frozen = false;  // as burnt-in text is
  float score = 0;      // of the match that gave `move`
  Vector move{};        // of the tissue behind any steady pattern, as the mean of two steps
};

// The latest frame and the two before it. Before the third frame, the first is repeated.
struct Frames {
  Frame now;
  Frame before;
  Frame earlier;
  int steps = 0;  // since the key frame
};

template <class Team>
KS_HOST_DEVICE void sample_change(const Team& team, Scratch& work, const Frame& from, const Frame& to,
                                  const Pose& pose, Patch& change) {
  sample(team, from, pose, work.seen);
  sample(team, to, pose, change);
  team.each(patch_area, [&](int i) { change[i] -= work.seen[i]; });
}

// The share of `weights` that lies where `change` is below that many levels.
template <class Team>
KS_HOST_DEVICE float share_below(const Team& team, Scratch& work, const Patch& change, const Patch& weights,
                                 float levels) {
  team.each(patch_area, [&](int i) { work.seen[i] = squared(change[i]) < squared(levels) ? weights[i] : 0; });
  team.dots(2, [&](int i) { return PatchPair{i == 0 ? &work.seen : &weights, &weights}; }, work.sums.data());
  return work.sums[0] / (work.sums[1] + 1e-6F);
}

template <class Team>
KS_HOST_DEVICE bool is_live(const Team& team, Scratch& work, const Frames& frames) {
  const Vector corner = frames.now.far_corner();
  const Vector stretch = corner * (1 / (patch_side * sample_spacing));
  const Pose whole{corner * 0.5F, {{stretch.x, 0}, {0, stretch.y}}};
  sample_change(team, work, frames.before, frames.now, whole, work.terms[0]);
  team.each(patch_area, [&](int i) { work.terms[1][i] = 1; });
  return 1 - share_below(team, work, work.terms[0], work.terms[1], unchanged_levels) > live_share;
}

// Edges count, since they are what holds a point. A patch with none is not frozen.
template <class Team>
KS_HOST_DEVICE bool is_frozen(const Team& team, Scratch& work, const Frames& frames, Vector centre) {
  sample_change(team, work, frames.earlier, frames.now, {centre}, work.terms[0]);
  team.each(patch_area, [&](int i) {
    const float edge =
        squared(work.seen[i] - work.seen[i ^ 1]) + squared(work.seen[i] - work.seen[i ^ patch_side]);
    work.terms[1][i] = sqrtf(window_at(i) * edge);
  });
  const float unchanged = share_below(team, work, work.terms[0], work.terms[1], unchanged_levels);
  // In moving tissue, a change of under one unit is a third as common as one of one to four units. Any more
  // than that are steady pixels, such as the thin lines of text.
  const float small = share_below(team, work, work.terms[0], work.terms[1], 4 * unchanged_levels);
  return unchanged > frozen_share ||
         (small < frozen_share && unchanged - (small - unchanged) / 3 > text_share);
}

// The top of the parabola through three scores, in samples from the middle one.
KS_HOST_DEVICE inline float peak_between(const Patch& scores, int best, int stride) {
  const float before = scores[(best - stride + patch_area) % patch_area];
  const float after = scores[(best + stride) % patch_area];
  return clamped((after - before) / (2 * (2 * scores[best] - before - after) + 1e-6F), -0.5F, 0.5F);
}

// Looks for the previous difference of frames in the latest one.
template <class Team>
KS_HOST_DEVICE Surroundings surroundings_of(const Team& team, Scratch& work, const Frames& frames,
                                            Vector centre, Reference& spare) {
  if (!is_live(team, work, frames)) return {};
  if (is_frozen(team, work, frames, centre)) return {.live = true, .frozen = true};
  sample_change(team, work, frames.earlier, frames.before, {centre}, spare.values);
  team.each(patch_area, [&](int i) { spare.weights[i] = window_at(i); });
  set_pattern(team, work, spare);
  for (int tile = 0; tile < region_tiles; ++tile)
    sample_change(team, work, frames.before, frames.now, tile_of({centre}, tile), work.terms[tile]);
  join_tiles(team, work);
  const int best = best_candidate(team, work, {centre}, {centre, 10, 0.2F});
  const Patch& scores = work.terms[region_tiles];
  const Vector fraction{peak_between(scores, best, 1), peak_between(scores, best, patch_side)};
  return {.live = true, .score = scores[best], .move = candidate_offset(best) + fraction * sample_spacing};
}

}  // namespace ks::robust

#pragma once

#include "core/operations/robust/team.h"

namespace ks::robust {

// Grey levels below the local mean at which a sample counts half. Speckle's dark gaps change fastest.
inline constexpr float gap_depth = 16;
// The share of blank samples nearby at which a sample no longer counts: a mask's edge does not move.
inline constexpr float blank_share = 0.3F;

// How a point's surroundings looked in an earlier frame.
struct Reference {
  Patch values;     // less `sharpness` times their local mean
  Patch weights;    // their squares weigh the samples
  float sharpness;  // at 1 only the speckle is left; at 0 the wall's outline is there in full
  bool blank;       // whether there was no picture at the point itself
};

// The window that weighs a patch's samples. It is round, and 0 on the patch's border.
KS_HOST_DEVICE inline float window_at(int sample) {
  return clamped(1 - offset_of(sample).length_squared() * (1 / squared(patch_middle * sample_spacing)), 0, 1);
}

template <class Team>
KS_HOST_DEVICE void remember(const Team& team, Scratch& work, const Frame& frame, Vector centre,
                             float sharpness, Reference& reference) {
  const Patch& seen = work.seen;
  Patch& blank = work.terms[0];
  const Vector corner = frame.far_corner();
  sample(team, frame, {centre}, work.seen);
  team.grid(patch_side / 2, patch_side, [&](int pair, int y) {
    const int i = y * patch_side + 2 * pair;
    const int other_row = (y ^ 1) * patch_side + 2 * pair;
    const float level = seen[i] == seen[i + 1] ? 1 : 0;
    blank[i] = seen[i] == seen[other_row] ? level : 0;
    blank[i + 1] = seen[i + 1] == seen[other_row + 1] ? level : 0;
  });
  blur(team, work, blank, [&](int i, float share) { blank[i] = share; });
  blur(team, work, seen, [&](int i, float mean) {
    const float depth = clamped(mean - seen[i], 0, 255) * (1 / gap_depth);
    const float usable = clamped(2 - blank[i] * (2 / blank_share), 0, 1);
    reference.values[i] = seen[i] - sharpness * mean;
    reference.weights[i] =
        lies_in(corner, centre + offset_of(i)) ? usable * window_at(i) / (1 + depth * depth) : 0;
  });
  team.each(patch_area, [&](int i) { reference.weights[i] = sqrtf(reference.weights[i]); });
  team.each(1, [&](int) {
    reference.sharpness = sharpness;
    reference.blank = blank[(patch_area + patch_side) / 2] > 0.9F;
  });
}

}  // namespace ks::robust

#pragma once

#include "core/operations/robust/reference.h"

// Finds a reference to the nearest sample, from 22 px before a place to 20.6 px after it on each axis.
namespace ks::robust {

KS_HOST_DEVICE inline float cell_of(const Patch& patch, int cell) {
  const int i = 2 * (cell / cells_across * patch_side + cell % cells_across);
  return (patch[i] + patch[i + 1] + patch[i + patch_side] + patch[i + patch_side + 1]) / 4;
}

template <class Team>
KS_HOST_DEVICE void set_pattern(const Team& team, Scratch& work, const Reference& reference) {
  SearchInput& search = work.search;
  team.each(cell_count, [&](int cell) {
    search.weights[cell] = squared(cell_of(reference.weights, cell));
    search.pattern[cell] = cell_of(reference.values, cell);
  });
  team.each(cells_across, [&](int column) {
    std::array<float, 3> moments{};
    for (int cell = column; cell < cell_count; cell += cells_across) {
      moments[0] += search.weights[cell];
      moments[1] += search.weights[cell] * search.pattern[cell];
      moments[2] += search.weights[cell] * squared(search.pattern[cell]);
    }
    for (int power = 0; power < 3; ++power) work.seen[power * cells_across + column] = moments[power];
  });
  team.each(3, [&](int power) {
    float sum = 0;
    for (int column = 0; column < cells_across; ++column) sum += work.seen[power * cells_across + column];
    work.sums[power] = sum;
  });
  const float total = work.sums[0] + 1e-6F;
  const float mean = work.sums[1] / total;
  const float deviation = sqrtf(work.sums[2] / total - mean * mean + flat_variance);
  team.each(cell_count, [&](int cell) {
    search.weights[cell] /= total;
    search.pattern[cell] = search.weights[cell] * (search.pattern[cell] - mean) / deviation;
  });
}

inline constexpr int region_tiles = 4;

KS_HOST_DEVICE inline Pose tile_of(const Pose& region, int tile) {
  constexpr float reach = patch_side * sample_spacing / 2;
  return {region.place({tile % 2 == 0 ? -reach : reach, tile < 2 ? -reach : reach}), region.shape};
}

// Makes the region from its tiles, which are the first of `work.terms`.
template <class Team>
KS_HOST_DEVICE void join_tiles(const Team& team, Scratch& work) {
  const auto row_of = [&](int side, int y) {
    return &work.terms[y / patch_side * 2 + side][y % patch_side * patch_side];
  };
  // Whole rows of a tile at a time, which suits vectors. That gets the left tiles' last column wrong, and no
  // candidate reads the right tiles'.
  team.grid(patch_side, 2 * (region_side - 1), [&](int x, int row) {
    const float* upper = row_of(row % 2, row / 2) + x;
    const float* lower = row_of(row % 2, row / 2 + 1) + x;
    work.search.region[row * patch_side + x] = (upper[0] + upper[1] + lower[0] + lower[1]) / 4;
  });
  team.each(region_side - 1, [&](int y) {
    constexpr int last = patch_side - 1;
    work.search.region[y * region_side + last] =
        (row_of(0, y)[last] + row_of(1, y)[0] + row_of(0, y + 1)[last] + row_of(1, y + 1)[0]) / 4;
  });
}

template <class Team>
KS_HOST_DEVICE void set_region(const Team& team, Scratch& work, const Frame& frame, const Pose& pose) {
  for (int tile = 0; tile < region_tiles; ++tile) sample(team, frame, tile_of(pose, tile), work.terms[tile]);
  join_tiles(team, work);
}

KS_HOST_DEVICE inline Vector candidate_offset(int candidate) {
  return offset_of(candidate) - Vector{sample_spacing / 2, sample_spacing / 2};
}

// What is known before looking. A place much further than `spread` from `centre` must score `toll` better.
struct Expectation {
  Vector centre;
  float spread;
  float toll;
};

// The best place for the pattern in the region, which lies `around`. The scores, less the toll, stay
// in `work.terms[region_tiles]`.
template <class Team>
KS_HOST_DEVICE int best_candidate(const Team& team, Scratch& work, const Pose& around,
                                  const Expectation& expected) {
  Patch& scores = work.terms[region_tiles];
  team.score(work.search, scores);
  team.each(patch_area, [&](int i) {
    const float distance = (around.place(candidate_offset(i)) - expected.centre).length_squared();
    scores[i] -= expected.toll * distance / (distance + squared(expected.spread));
  });
  team.each(patch_side, [&](int column) {
    int best = column;
    for (int i = column; i < patch_area; i += patch_side) best = scores[i] > scores[best] ? i : best;
    work.best_in_column[column] = best;
  });
  int best = work.best_in_column[0];
  for (const int i : work.best_in_column) best = scores[i] > scores[best] ? i : best;
  return best;
}

template <class Team>
KS_HOST_DEVICE Pose search(const Team& team, Scratch& work, const Frame& frame, const Reference& reference,
                           const Pose& around, const Expectation& expected) {
  set_pattern(team, work, reference);
  set_region(team, work, frame, around);
  return {around.place(candidate_offset(best_candidate(team, work, around, expected))), around.shape};
}

}  // namespace ks::robust

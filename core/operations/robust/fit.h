#pragma once

#include "core/operations/robust/reference.h"

// Refines a pose by inverse compositional Gauss-Newton steps. The wall thickens and shears, which would bias
// a fit of the position alone.
namespace ks::robust {

inline constexpr int max_iterations = 8;
inline constexpr float settled_move = 0.01F;    // px
inline constexpr float longest_move = 2;        // px in one iteration
inline constexpr float shape_stiffness = 0.6F;  // px squared: steadies the shape where texture is scarce
inline constexpr float least_gain = 0.1F;       // of contrast, below which the reference is not there

struct Match {
  Pose pose;
  Matrix covariance{};  // of the centre, if the residual were one independent sample
  float score = 0;      // the correlation, or 0 if nothing was found
};

using FitEquations = NormalEquations<term_count>;

// The slope from a five-point difference. Speckle is only a few samples wide, and a plain central difference
// would flatten it.
KS_HOST_DEVICE inline float slope_at(const float* value, int stride) {
  return (8 * (value[stride] - value[-stride]) - (value[2 * stride] - value[-2 * stride])) *
         (1 / (12 * sample_spacing));
}

template <class Team>
KS_HOST_DEVICE FitEquations set_terms(const Team& team, Scratch& work, const Frame& frame,
                                      const Reference& reference, const Pose& pose) {
  constexpr int margin = 2 * patch_side;
  float* values = work.search.region.data() + margin;
  const Vector corner = frame.far_corner();
  team.each(patch_area, [&](int i) {
    values[i] = reference.values[i];
    work.terms[brightness][i] = lies_in(corner, pose.place(offset_of(i))) ? reference.weights[i] : 0;
  });
  team.each(margin, [&](int i) {
    values[i - margin] = values[i % patch_side];
    values[patch_area + i] = values[patch_area - patch_side + i % patch_side];
  });
  team.each(patch_area, [&](int i) {
    const float weight = work.terms[brightness][i];
    const Vector slope = Vector{slope_at(values + i, 1), slope_at(values + i, patch_side)} * weight;
    const Vector offset = offset_of(i);
    work.terms[move_x][i] = slope.x;
    work.terms[move_y][i] = slope.y;
    work.terms[x_by_x][i] = slope.x * offset.x;
    work.terms[y_by_x][i] = slope.y * offset.x;
    work.terms[x_by_y][i] = slope.x * offset.y;
    work.terms[y_by_y][i] = slope.y * offset.y;
    work.terms[contrast][i] = weight * values[i];
  });
  const auto pair = [&](int index) {
    int row = 0;
    while (index > row) index -= ++row;
    return PatchPair{&work.terms[row], &work.terms[index]};
  };
  team.dots(term_pairs, pair, work.sums.data());
  FitEquations equations;
  for (int row = 0; row < term_count; ++row) {
    for (int column = 0; column <= row; ++column)
      equations.rows[row][column] = work.sums[row * (row + 1) / 2 + column];
  }
  return equations;
}

// Leaves in `work.sums` the dot product of the seen patch with each term, and then with itself.
template <class Team>
KS_HOST_DEVICE void project(const Team& team, Scratch& work, const Frame& frame, const Pose& pose,
                            float sharpness) {
  sample(team, frame, pose, work.seen);
  blur(team, work, work.seen, [&](int i, float mean) {
    work.seen[i] = (work.seen[i] - sharpness * mean) * work.terms[brightness][i];
  });
  const auto pair = [&](int i) {
    return PatchPair{i < term_count ? &work.terms[i] : &work.seen, &work.seen};
  };
  team.dots(term_count + 1, pair, work.sums.data());
}

template <class Team>
KS_HOST_DEVICE Match fit(const Team& team, Scratch& work, const Frame& frame, const Reference& reference,
                         Pose pose) {
  FitEquations equations = set_terms(team, work, frame, reference, pose);
  const float total = equations.rows[brightness][brightness] + 1e-6F;
  const float mean = equations.rows[contrast][brightness] / total;
  const float variance = equations.rows[contrast][contrast] / total - mean * mean;
  const float stiffness = shape_stiffness * (equations.rows[move_x][move_x] + equations.rows[move_y][move_y]);
  for (int term = x_by_x; term <= y_by_y; ++term) equations.rows[term][term] += stiffness;
  if (variance < flat_variance || !equations.factorise()) return {pose};

  Matrix change{{0, 0}, {0, 0}};  // of the shape so far, which the stiffness resists
  bool settled = false;
  for (int iteration = 0;; ++iteration) {
    project(team, work, frame, pose, reference.sharpness);
    const float seen_mean = work.sums[brightness] / total;
    const float seen_variance = work.sums[term_count] / total - seen_mean * seen_mean;
    const float gain = (work.sums[contrast] / total - mean * seen_mean) / variance;
    if (seen_variance < flat_variance || gain < least_gain) return {pose};

    if (settled || iteration == max_iterations) {
      const float score = clamped(gain * sqrtf(variance / seen_variance), 0, 1);
      const float residual = total * variance * (1.001F - score * score) / (score * score);
      return {pose, equations.covariance() * residual, score};
    }
    FitEquations::Column right;
    for (int term = 0; term < term_count; ++term) right[term] = work.sums[term];
    right[x_by_x] += gain * stiffness * change.across.x;
    right[y_by_x] += gain * stiffness * change.across.y;
    right[x_by_y] += gain * stiffness * change.down.x;
    right[y_by_y] += gain * stiffness * change.down.y;
    const auto found = equations.solve(right);
    const Vector move{found[move_x], found[move_y]};
    const float length = sqrtf(move.length_squared()) / gain;
    const float scale = -1 / (gain * (length > longest_move ? length / longest_move : 1));
    const Matrix deformation = Matrix{{found[x_by_x], found[y_by_x]}, {found[x_by_y], found[y_by_y]}} * scale;
    pose = {pose.place(move * scale), pose.shape * (Matrix{} + deformation)};
    change = change + deformation;
    settled = length < settled_move;
  }
}

}  // namespace ks::robust

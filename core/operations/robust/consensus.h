#pragma once

#include "core/operations/robust/algebra.h"

// Joins what a point measured with what its neighbours on the contour measured.
namespace ks::robust {

inline constexpr int neighbours_each_way = 6;
inline constexpr int consensus_rounds = 4;
inline constexpr float outlier_distance = 3;     // standard deviations, at which a measurement counts half
inline constexpr float bow_length = 30;          // px: a bow is measured this far from the point
inline constexpr float first_bow = 0.3F;         // px allowed before the measurements have shown any
inline constexpr float least_bow = 0.03F;        // px
inline constexpr float bow_growth = 2;           // how much more bow a round allows than the last one found
inline constexpr float window_variance = 130;    // px squared: a patch averages the motion over this much
inline constexpr float unknown_variance = 1e4F;  // px squared
inline constexpr float bend_by_bow = 1;          // how much of a bow's variance the bend gains

// The points whose measurements one point listens to. The point itself comes first.
struct Neighbourhood {
  int count = 0;
  std::array<int, 2 * neighbours_each_way + 1> points{};
  bool is_end = false;  // of an open contour
};

// A measurement that the point at `from` should move by `by`.
struct Shift {
  Vector from;
  Vector by{};
  Matrix covariance = isotropic(unknown_variance);
};

// What is believed of the shifts before any is measured, as standard deviations.
struct Smoothness {
  float strain;   // the stretch and turn of the shifts
  float bend;     // px by which shifts depart from the fitted motion, `bow_length` away
  float scatter;  // px by which shifts depart from the fitted motion at any distance
};

// The motion around a point: a shift in x and y, a stretch, a turn, and a bow in x and y.
inline constexpr int motion_terms = 6;
using MotionEquations = NormalEquations<motion_terms>;
using Motion = MotionEquations::Column;

// Adds one measurement, which counts less the further it lies from `motion`, if that is given.
KS_HOST_DEVICE inline void add_shift(MotionEquations& equations, Motion& right, const Shift& shift,
                                     Vector arm, float slack, const Motion* motion) {
  const float bow = (arm.length_squared() + window_variance) / squared(bow_length);
  const std::array<Vector, motion_terms> effects{{{1, 0}, {0, 1}, arm, {-arm.y, arm.x}, {bow, 0}, {0, bow}}};
  Matrix precision = (shift.covariance + isotropic(slack)).inverse();
  if (motion != nullptr) {
    Vector residual = shift.by;
    for (int i = 0; i < motion_terms; ++i) residual = residual - effects[i] * (*motion)[i];
    precision = precision * (1 / (1 + residual.dot(precision * residual) / squared(outlier_distance)));
  }
  for (int i = 0; i < motion_terms; ++i) {
    const Vector pull = precision * effects[i];
    right[i] += pull.dot(shift.by);
    for (int j = 0; j <= i; ++j) equations.rows[i][j] += pull.dot(effects[j]);
  }
}

// Fits a motion to the neighbourhood, each measurement counting by its precision, so a missing one is filled
// in. Where the motion bows, as at a stretch that fails to move, each round lets it bow more and listens less
// to distant points. `expected` is the covariance of the point's shift before anything is measured.
KS_HOST_DEVICE inline Shift consensus(const Neighbourhood& neighbourhood, const Shift* shifts,
                                      const Matrix& expected, const Smoothness& smoothness) {
  const Vector origin = shifts[neighbourhood.points[0]].from;
  const Matrix precision = expected.inverse();
  MotionEquations equations;
  Motion motion{};
  for (int round = 0; round < consensus_rounds; ++round) {
    const float bow = bow_growth * (squared(motion[4]) + squared(motion[5]));
    equations = {};
    equations.rows[0] = {precision.across.x};
    equations.rows[1] = {precision.across.y, precision.down.y};
    equations.rows[2][2] = equations.rows[3][3] = 1 / squared(smoothness.strain);
    equations.rows[4][4] = equations.rows[5][5] = 1 / (squared(round == 0 ? first_bow : least_bow) + bow);
    Motion right{};
    for (int n = 0; n < neighbourhood.count; ++n) {
      const Shift shift = shifts[neighbourhood.points[n]];
      const Vector arm = shift.from - origin;
      const float slack = (squared(smoothness.bend) + bend_by_bow * bow) *
                              squared(arm.length_squared() / squared(bow_length)) +
                          (n > 0 ? squared(smoothness.scatter) : 0);
      add_shift(equations, right, shift, arm, slack, round > 0 ? &motion : nullptr);
    }
    if (!equations.factorise()) return {origin, {}, expected};
    motion = equations.solve(right);
  }
  return {origin, {motion[0], motion[1]}, equations.covariance()};
}

}  // namespace ks::robust

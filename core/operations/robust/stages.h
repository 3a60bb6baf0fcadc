#pragma once

#include "core/operations/robust/comparison.h"
#include "core/operations/robust/search.h"
#include "core/tracking/tracks.h"

// The robust tracker, for one point. A frame takes three stages, and all points finish one before any begins
// the next, because each reads what its neighbours measured in the stage before. docs/tracking.md explains.
namespace ks::robust {

inline constexpr float usual_move = 5;        // px a frame, for a point of which nothing is known
inline constexpr float step_spread = 10;      // px by which a step may differ from the last at little toll
inline constexpr float least_key_spread = 4;  // px
inline constexpr float drift_growth = 3;      // the errors of successive steps add up faster than by chance
inline constexpr float drift_share = 0.05F;   // of a step's length, which it may be wrong by
inline constexpr float shape_memory = 0.95F;  // the share of the shape kept each frame, so that errors fade
inline constexpr float lost_score = 0.35F;
inline constexpr float suspect_score = 0.55F;
inline constexpr float suspect_deviation = 3;  // px

struct Follower {
  Pose pose;  // of the key frame's patch
  Vector velocity{};
  Matrix covariance = isotropic(0);  // of the position
  float score = 1;
  PointState state = PointState::ok;
};

struct Memories {
  Reference key;
  Reference previous;
  Reference trusted;  // from the last frame in which the point was ok
  Matrix trusted_covariance;
};

// The tracker's arrays, each with one element for each point.
struct State {
  const Neighbourhood* neighbourhoods = nullptr;
  Follower* followers = nullptr;
  Memories* memories = nullptr;
  Shift* steps = nullptr;
  Shift* corrections = nullptr;
};

template <class Team>
using Stage = void (*)(const Team&, Scratch&, const State&, Pixels frame, int point);

template <class Team>
KS_HOST_DEVICE Match find(const Team& team, Scratch& work, Pixels frame, const Reference& reference,
                          const Pose& around, const Expectation& expected) {
  return fit(team, work, frame, reference, search(team, work, frame, reference, around, expected));
}

// Takes the frame as the key frame.
template <class Team>
KS_HOST_DEVICE void begin(const Team& team, Scratch& work, const State& state, Pixels frame, int point) {
  Memories& memories = state.memories[point];
  const Vector centre = state.followers[point].pose.centre;
  remember(team, work, frame, centre, with_key().sharpness, memories.key);
  remember(team, work, frame, centre, with_key().sharpness, memories.trusted);
  remember(team, work, frame, centre, with_previous().sharpness, memories.previous);
  team.each(1, [&](int) { memories.trusted_covariance = isotropic(0); });
}

// Stage 1: how the point has moved since the previous frame.
template <class Team>
KS_HOST_DEVICE void measure_step(const Team& team, Scratch& work, const State& state, Pixels frame,
                                 int point) {
  Follower follower = state.followers[point];
  const Vector from = follower.pose.centre;
  const Match match = find(team, work, frame, state.memories[point].previous, {from},
                           {from + follower.velocity, step_spread, with_previous().toll});
  follower.score = match.score;
  if (match.score > suspect_score) follower.pose.shape = match.pose.shape * follower.pose.shape;
  follower.pose.shape = blend(Matrix{}, follower.pose.shape, shape_memory);
  team.each(1, [&](int) {
    state.followers[point] = follower;
    state.steps[point] = with_previous().shift(match, from);
  });
}

// Stage 2: takes the step that the neighbourhood agrees on, and measures the drift from the key frame.
template <class Team>
KS_HOST_DEVICE void measure_drift(const Team& team, Scratch& work, const State& state, Pixels frame,
                                  int point) {
  const Memories& memories = state.memories[point];
  Follower follower = state.followers[point];
  const Shift step = consensus(state.neighbourhoods[point], state.steps, isotropic(squared(usual_move)),
                               with_previous().smoothness);
  const Vector centre = follower.pose.centre + step.by;
  follower.pose.centre = centre;
  follower.velocity = step.by;
  follower.covariance = follower.covariance + step.covariance * drift_growth +
                        isotropic(squared(drift_share) * step.by.length_squared());

  const Expectation expected{centre, least_key_spread + 2 * sqrtf(follower.covariance.trace()),
                             with_key().toll};
  Match match = find(team, work, frame, memories.key, follower.pose, expected);
  if (match.score < with_key().convincing) {
    // The shape drifts too, and after a whole beat the true one is the key frame's.
    const Match undeformed = find(team, work, frame, memories.key, {centre}, expected);
    if (undeformed.score > match.score) match = undeformed;
  }
  follower.pose.shape = blend(follower.pose.shape, match.pose.shape, with_key().belief(match));

  Shift correction = with_key().shift(match, centre);
  if (follower.state != PointState::ok) {
    Shift recovery = with_key().shift(find(team, work, frame, memories.trusted, {centre}, expected), centre);
    recovery.covariance = recovery.covariance + memories.trusted_covariance;
    if (recovery.covariance.trace() < correction.covariance.trace()) correction = recovery;
  }
  team.each(1, [&](int) {
    state.followers[point] = follower;
    state.corrections[point] = correction;
  });
}

KS_HOST_DEVICE inline PointState state_of(const Follower& follower) {
  if (follower.score < lost_score) return PointState::lost;
  const bool unsure = follower.covariance.trace() > squared(suspect_deviation);
  return follower.score < suspect_score || unsure ? PointState::suspect : PointState::ok;
}

// Stage 3: takes the correction that the neighbourhood agrees on, judges the point, and remembers its patch.
template <class Team>
KS_HOST_DEVICE void settle(const Team& team, Scratch& work, const State& state, Pixels frame, int point) {
  Memories& memories = state.memories[point];
  Follower follower = state.followers[point];
  const Shift correction =
      consensus(state.neighbourhoods[point], state.corrections, follower.covariance, with_key().smoothness);
  const Vector centre = follower.pose.centre + correction.by;
  follower.pose.centre = nearest_inside(frame, centre);
  follower.covariance = correction.covariance;
  remember(team, work, frame, follower.pose.centre, with_previous().sharpness, memories.previous);

  // A point that is held back at the frame's edge is no longer where its tissue is.
  follower.covariance = follower.covariance + isotropic((centre - follower.pose.centre).length_squared());
  if (memories.previous.blank) follower.score = 0;
  follower.state = state_of(follower);
  if (follower.state == PointState::ok)
    remember(team, work, frame, follower.pose.centre, with_key().sharpness, memories.trusted);
  team.each(1, [&](int) {
    state.followers[point] = follower;
    if (follower.state == PointState::ok) memories.trusted_covariance = follower.covariance;
  });
}

}  // namespace ks::robust

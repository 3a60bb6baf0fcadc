#pragma once

#include "core/operations/robust/checks.h"
#include "core/operations/robust/comparison.h"

// The robust tracker, for one point. A frame takes three stages, and all points finish one before any begins
// the next, because each reads what its neighbours measured in the stage before. docs/tracking.md explains.
namespace ks::robust {

inline constexpr float usual_move = 5;        // px a frame, for a point of which nothing is known
inline constexpr float step_spread = 10;      // px by which a step may differ from the last at little toll
inline constexpr float least_key_spread = 4;  // px
inline constexpr float drift_growth = 3;      // the errors of successive steps add up faster than by chance
inline constexpr float drift_share = 0.05F;   // of a step's length, which it may be wrong by
inline constexpr float shape_memory = 0.95F;  // the share of the shape kept each frame, so that errors fade
inline constexpr float drag_reach = 36;       // px, within which a held point drags another
inline constexpr float skip_variance = 1;     // px squared, at which a step over two frames counts half

struct Follower {
  Pose pose;  // of the key frame's patch
  Vector velocity{};
  Matrix covariance = isotropic(0);  // of the position
  float score = 1;
  bool matched = true;  // whether the matches, taken alone, leave no doubt
  Checks checks{};
  Doubt doubt = Doubt::none;
};

struct Memories {
  Reference key;
  std::array<Reference, 2> recent;  // from the last even and the last odd frame
  Reference trusted;                // from the last frame in which the point was matched
  Matrix trusted_covariance;
  Reference second;  // the second tracker's
  Reference change;  // a difference of two frames, which the check for artefacts looks for
};

// What stage 1 hands on about one point, besides the shifts that the neighbours share.
struct Sighting {
  Match step;
  Match second;
  Surroundings surroundings;
  bool held = false;  // stage 2 adds this
};

// The tracker's arrays, each with one element for each point.
struct State {
  const Neighbourhood* neighbourhoods = nullptr;
  Follower* followers = nullptr;
  Memories* memories = nullptr;
  Sighting* sightings = nullptr;
  Shift* steps = nullptr;
  Shift* skips = nullptr;  // the step again, as the frame before the previous one shows it
  Shift* corrections = nullptr;
};

// The work of one team. The parts of a stage do not depend on each other.
struct Task {
  int point;
  int part = 0;
};

template <class Team>
using Stage = void (*)(const Team&, Scratch&, const State&, const Frames&, Task);

template <class Team>
KS_HOST_DEVICE Match find(const Team& team, Scratch& work, const Frame& frame, const Reference& reference,
                          const Pose& around, const Expectation& expected) {
  return fit(team, work, frame, reference, search(team, work, frame, reference, around, expected));
}

// Takes the frame as the key frame.
template <class Team>
KS_HOST_DEVICE void begin(const Team& team, Scratch& work, const State& state, const Frames& frames,
                          Task task) {
  Memories& memories = state.memories[task.point];
  const Vector centre = state.followers[task.point].pose.centre;
  remember(team, work, frames.now, centre, with_key().sharpness, memories.key);
  remember(team, work, frames.now, centre, with_key().sharpness, memories.trusted);
  remember(team, work, frames.now, centre, with_previous().sharpness, memories.recent[0]);
  team.each(1, [&](int) { memories.trusted_covariance = isotropic(0); });
}

enum Part : std::uint8_t { one_frame, two_frames, second_tracker, artefact, part_count };

// Stage 1: how the point has moved since the previous frame. One part measures that, and three check it.
template <class Team>
KS_HOST_DEVICE void measure_step(const Team& team, Scratch& work, const State& state, const Frames& frames,
                                 Task task) {
  const Follower& follower = state.followers[task.point];
  Memories& memories = state.memories[task.point];
  Sighting& sighting = state.sightings[task.point];
  Vector from = follower.pose.centre;
  if (task.part == artefact) {
    const Surroundings seen =
        frames.steps > 1 ? surroundings_of(team, work, frames, from, memories.change) : Surroundings{};
    team.each(1, [&](int) { sighting.surroundings = seen; });
    return;
  }
  if (task.part == two_frames && frames.steps < 2) return;
  const Reference* reference = &memories.recent[(frames.steps + (task.part == one_frame ? 1 : 0)) % 2];
  if (task.part == second_tracker) {
    // The second tracker follows the wall's outline as well as the speckle, and heeds no neighbour.
    from = from + follower.checks.second;
    remember(team, work, frames.before, from, 0, memories.second);
    reference = &memories.second;
  }
  const Match match = find(team, work, frames.now, *reference, {from},
                           {from + follower.velocity, step_spread, with_previous().toll});
  team.each(1, [&](int) {
    if (task.part == two_frames) {
      state.skips[task.point] = with_previous().shift(match, from);
    } else if (task.part == one_frame) {
      state.steps[task.point] = with_previous().shift(match, from);
      sighting.step = match;
    } else {
      sighting.second = match;
    }
  });
}

// The mean of three tracks: on all frames, on the even ones and on the odd ones. Steady clutter pulls each
// match towards no motion, and pulls a longer step less.
KS_HOST_DEVICE inline Shift agreed_step(const State& state, const Frames& frames, int point, Checks& checks) {
  const auto agreed = [&](const Shift* shifts) {
    return consensus(state.neighbourhoods[point], shifts, isotropic(squared(usual_move)),
                     with_previous().smoothness);
  };
  Shift step = agreed(state.steps);
  if (frames.steps < 2) return step;
  const Shift skip = agreed(state.skips);
  const Vector surplus = (skip.by - step.by) * (skip_variance / (skip_variance + skip.covariance.trace()));
  Vector& skipping = checks.skipping[frames.steps % 2];
  skipping = skipping + surplus;
  step.by = step.by + surplus * (1.0F / 3);
  return step;
}

// Stage 2: takes the step that the neighbourhood agrees on, and measures the drift from the key frame.
template <class Team>
KS_HOST_DEVICE void measure_drift(const Team& team, Scratch& work, const State& state, const Frames& frames,
                                  Task task) {
  const Memories& memories = state.memories[task.point];
  const Match& own = state.sightings[task.point].step;
  Follower follower = state.followers[task.point];
  follower.score = own.score;
  if (own.score > suspect_score) follower.pose.shape = own.pose.shape * follower.pose.shape;
  follower.pose.shape = blend(Matrix{}, follower.pose.shape, shape_memory);

  const Shift step = agreed_step(state, frames, task.point, follower.checks);
  const Vector centre = follower.pose.centre + step.by;
  follower.checks.note_surroundings(state.sightings[task.point].surroundings, follower.velocity, step.by);
  follower.pose.centre = centre;
  follower.velocity = step.by;
  follower.covariance = follower.covariance + step.covariance * drift_growth +
                        isotropic(squared(drift_share) * step.by.length_squared());

  const Expectation expected{centre, least_key_spread + 2 * sqrtf(follower.covariance.trace()),
                             with_key().toll};
  Match match = find(team, work, frames.now, memories.key, follower.pose, expected);
  if (match.score < with_key().convincing) {
    // The shape drifts too, and after a whole beat the true one is the key frame's.
    const Match undeformed = find(team, work, frames.now, memories.key, {centre}, expected);
    if (undeformed.score > match.score) match = undeformed;
  }
  follower.pose.shape = blend(follower.pose.shape, match.pose.shape, with_key().belief(match));

  Shift correction = with_key().shift(match, centre);
  if (!follower.matched) {
    Shift recovery =
        with_key().shift(find(team, work, frames.now, memories.trusted, {centre}, expected), centre);
    recovery.covariance = recovery.covariance + memories.trusted_covariance;
    if (recovery.covariance.trace() < correction.covariance.trace()) correction = recovery;
  }
  team.each(1, [&](int) {
    state.followers[task.point] = follower;
    state.corrections[task.point] = correction;
    state.sightings[task.point].held = follower.checks.is_held();
  });
}

KS_HOST_DEVICE inline bool is_near_a_held_point(const State& state, int point) {
  const Neighbourhood& others = state.neighbourhoods[point];
  bool held = false;
  for (int n = 0; n < others.count; ++n) {
    const Vector arm = state.steps[others.points[n]].from - state.steps[point].from;
    held = held || (state.sightings[others.points[n]].held && arm.length_squared() < squared(drag_reach));
  }
  return held;
}

// Stage 3: takes the correction that the neighbourhood agrees on, judges the point, and remembers its patch.
template <class Team>
KS_HOST_DEVICE void settle(const Team& team, Scratch& work, const State& state, const Frames& frames,
                           Task task) {
  Memories& memories = state.memories[task.point];
  const Sighting& sighting = state.sightings[task.point];
  Follower follower = state.followers[task.point];
  const Shift correction = consensus(state.neighbourhoods[task.point], state.corrections, follower.covariance,
                                     with_key().smoothness);
  const Vector centre = follower.pose.centre + correction.by;
  follower.pose.centre = nearest_inside(frames.now, centre);
  Reference& recent = memories.recent[frames.steps % 2];
  remember(team, work, frames.now, follower.pose.centre, with_previous().sharpness, recent);

  Checks& checks = follower.checks;
  if (sighting.second.score > suspect_score)
    checks.note_second_tracker(sighting.second.pose.centre - checks.second - follower.pose.centre);
  checks.forgive(1 - clamped(correction.covariance.trace() / (follower.covariance.trace() + 1e-6F), 0, 1));

  // A point that is held back at the frame's edge is no longer where its tissue is.
  follower.covariance = correction.covariance + isotropic((centre - follower.pose.centre).length_squared());
  if (recent.blank) follower.score = 0;
  follower.doubt = doubt_of_match(follower.score, follower.covariance);
  follower.matched = follower.doubt == Doubt::none;
  if (follower.matched) {
    follower.doubt = doubt_of_checks(checks, is_near_a_held_point(state, task.point),
                                     state.neighbourhoods[task.point].is_end);
    remember(team, work, frames.now, follower.pose.centre, with_key().sharpness, memories.trusted);
  }
  team.each(1, [&](int) {
    state.followers[task.point] = follower;
    if (follower.matched) memories.trusted_covariance = follower.covariance;
  });
}

}  // namespace ks::robust

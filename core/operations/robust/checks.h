#pragma once

#include "core/operations/robust/artefact.h"
#include "core/tracking/tracks.h"

// Evidence on a point that does not come from the match that placed it. A match can be good and wrong.
namespace ks::robust {

inline constexpr float lost_score = 0.35F;
inline constexpr float suspect_score = 0.55F;
inline constexpr float suspect_deviation = 3;  // px
inline constexpr float suspect_spread = 2;     // px
inline constexpr float suspect_gap = 7;        // px
inline constexpr float longest_gap = 14;       // px: further off, the second tracker would watch other tissue
inline constexpr float suspect_lag = 5;        // px
inline constexpr int suspect_frozen_frames = 3;
inline constexpr float lag_memory = 0.95F;  // the share kept each frame, so that noise does not add up
inline constexpr float slow_move = 1.2F;    // px a frame, above which nothing holds a point
inline constexpr float weak_move_score = 0.42F;
inline constexpr float sure_move_score = 0.57F;
inline constexpr float repeat_distance = 1.5F;  // px
inline constexpr float held_share = 0.4F;       // of the tissue's speed, below which a slow point is held
// An open contour's end sets its length, whereas the other points may slide along it and do no harm.
inline constexpr float end_tolerance = 0.7F;
// The share of a disagreement that a sure match with the key frame ends. A wrong match can be sure too.
inline constexpr float forgiveness = 0.4F;

struct Checks {
  // How far tracking on the even frames alone, and on the odd ones, has parted from tracking on all.
  std::array<Vector, 2> skipping{};
  Vector second{};  // from the point to where the second tracker has it
  float lag = 0;    // how far something has moved past the point while that hardly did
  int frozen_frames = 0;
  Surroundings seen_before{};

  // The furthest that one of the three frame steps lies from their mean.
  KS_HOST_DEVICE float spread() const {
    const Vector mean = (skipping[0] + skipping[1]) * (1.0F / 3);
    float most = mean.length_squared();
    for (const Vector& each : skipping) {
      if ((each - mean).length_squared() > most) most = (each - mean).length_squared();
    }
    return sqrtf(most);
  }

  KS_HOST_DEVICE void note_second_tracker(Vector parting) {
    second = second + parting;
    if (const float gap = sqrtf(second.length_squared()); gap > longest_gap)
      second = second * (longest_gap / gap);
  }

  KS_HOST_DEVICE void note_surroundings(const Surroundings& seen, Vector step_before, Vector step) {
    if (!seen.live) return;
    const Vector move = (step_before + step) * 0.5F;
    frozen_frames = seen.frozen ? frozen_frames + 1 : 0;
    // Noise gives weak matches too, but in another place each time.
    const bool repeats = lesser(seen.score, seen_before.score) > weak_move_score &&
                         (seen.move - seen_before.move).length_squared() < squared(repeat_distance);
    seen_before = seen;
    if (step_before.length_squared() + step.length_squared() > 2 * squared(slow_move)) {
      lag /= 2;
    } else if ((repeats || seen.score > sure_move_score) &&
               move.length_squared() < squared(held_share) * seen.move.length_squared()) {
      lag = lesser(lag + sqrtf((seen.move - move).length_squared()), 3 * suspect_lag);
    } else {
      lag *= lag_memory;
    }
  }

  KS_HOST_DEVICE bool is_held() const { return frozen_frames >= suspect_frozen_frames || lag > suspect_lag; }

  // `gain` is the share of the point's uncertainty that the key frame has just removed.
  KS_HOST_DEVICE void forgive(float gain) {
    const float share = 1 - forgiveness * gain;
    for (Vector& each : skipping) each = each * share;
    second = second * share;
  }
};

// What the matches say of themselves.
KS_HOST_DEVICE inline Doubt doubt_of_match(float score, const Matrix& covariance) {
  if (score < lost_score) return Doubt::no_match;
  if (score < suspect_score) return Doubt::weak_match;
  return covariance.trace() > squared(suspect_deviation) ? Doubt::uncertain : Doubt::none;
}

KS_HOST_DEVICE inline Doubt doubt_of_checks(const Checks& checks, bool held, bool is_end) {
  const float tolerance = is_end ? end_tolerance : 1;
  if (held) return Doubt::artefact;
  if (checks.spread() > tolerance * suspect_spread) return Doubt::frame_steps;
  return checks.second.length_squared() > squared(tolerance * suspect_gap) ? Doubt::second_tracker
                                                                           : Doubt::none;
}

}  // namespace ks::robust

#pragma once

#include "core/operations/robust/consensus.h"
#include "core/operations/robust/fit.h"

namespace ks::robust {

// How one kind of reference is compared with a frame, and how far the result is believed.
struct Comparison {
  float sharpness;   // see Reference
  float toll;        // see Expectation
  float worthless;   // a score that says nothing
  float convincing;  // a score that chance does not reach
  int caution;       // the power by which belief falls from `convincing` to `worthless`
  float noise;       // scales a Match's covariance to that of a convincing measurement
  Smoothness smoothness;

  KS_HOST_DEVICE float belief(const Match& match) const {
    const float share = clamped((match.score - worthless) / (convincing - worthless), 0, 1);
    float product = 1;
    for (int i = 0; i < caution; ++i) product *= share;
    return product;
  }

  KS_HOST_DEVICE Shift shift(const Match& match, Vector from) const {
    constexpr float least_belief = 0.0025F;
    if (belief(match) < least_belief) return {from};
    return {from, match.pose.centre - from, match.covariance * (noise / belief(match))};
  }
};

KS_HOST_DEVICE constexpr Comparison with_previous() {
  return {.sharpness = 0.35F,
          .toll = 0.2F,
          .worthless = 0.45F,
          .convincing = 0.8F,
          .caution = 2,
          .noise = 0.012F,
          .smoothness = {.strain = 0.05F, .bend = 0.02F, .scatter = 0.03F}};
}

// The comparison with the key frame. The wall's outline matches anywhere along the wall, so little of it is
// kept. A weak match repeats its error frame after frame, so it is believed far less than a step of the same
// score.
KS_HOST_DEVICE constexpr Comparison with_key() {
  return {.sharpness = 0.72F,
          .toll = 0.4F,
          .worthless = 0.2F,
          .convincing = 0.95F,
          .caution = 4,
          .noise = 0.035F,
          .smoothness = {.strain = 0.05F, .bend = 1, .scatter = 0.5F}};
}

}  // namespace ks::robust

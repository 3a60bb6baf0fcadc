#pragma once

#include <cstdint>

#include "core/op/variant.h"

namespace ks {

enum class TrackMethod : std::uint8_t { robust, classic };

// Rises with each change to the robust tracker that moves its tracks. Workspaces record it.
inline constexpr int robust_tracker_version = 2;

struct TrackParameters {
  static constexpr int max_template_radius = 64;
  static constexpr int max_max_move = 40;  // the largest whose region fits a Turing GPU's shared memory

  TrackMethod method = TrackMethod::robust;
  int template_radius = 25;
  int search_radius = 40;
  int max_move = 10;
  double alpha = 0.87;
  double scale = 0;  // see tracking_scale.h
};

Operation track_operation();
bool is_classic(const Parameters& tracking);

// The factory of a variant that has both methods.
template <TrackerFactory robust, TrackerFactory classic>
std::unique_ptr<Tracker> by_method(const Parameters& parameters, int threads) {
  return (is_classic(parameters) ? classic : robust)(parameters, threads);
}

}  // namespace ks

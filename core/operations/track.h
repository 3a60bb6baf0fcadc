#pragma once

#include <cstdint>

#include "core/operation.h"

namespace ks {

enum class TrackMethod : std::uint8_t { classic };

struct TrackParameters {
  static constexpr int max_template_radius = 64;
  static constexpr int max_max_move = 40;  // the largest whose region fits a Turing GPU's shared memory

  TrackMethod method = TrackMethod::classic;
  int template_radius = 25;
  int search_radius = 40;
  int max_move = 10;
  double alpha = 0.87;
};

const Operation& track_operation();

}  // namespace ks

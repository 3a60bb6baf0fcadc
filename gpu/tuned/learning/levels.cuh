#pragma once

#include "core/learning/pyramid.h"

namespace ks::gpu {

// The index of the last of `count` rising starts that is not above `value`.
template <class Start>
__device__ int last_starting_by(int value, int count, const Start& start_of) {
  int index = 0;
  for (int step = 128; step > 0; step /= 2) {  // no pyramid has 256 levels
    if (index + step < count && start_of(index + step) <= value) index += step;
  }
  return index;
}

__device__ inline const Level& level_of_row(const Level* levels, int count, int row) {
  return levels[last_starting_by(row, count, [&](int i) { return levels[i].first_row; })];
}

}  // namespace ks::gpu

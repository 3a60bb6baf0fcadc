#pragma once

#include <span>
#include <vector>

namespace ks {

// The frames that mark the heartbeats, each list in rising order.
struct BeatMarks {
  std::vector<int> end_diastoles{};
  std::vector<int> end_systoles{};

  bool operator==(const BeatMarks&) const = default;
};

// Finds the beats from the cavity's size in consecutive frames. `sizes` starts at frame `first_frame`.
BeatMarks find_beats(std::span<const double> sizes, int first_frame);

}  // namespace ks

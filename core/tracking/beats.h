#pragma once

#include <span>
#include <vector>

namespace ks {

// Frames, each list in rising order.
struct BeatMarks {
  std::vector<int> end_diastoles{};
  std::vector<int> end_systoles{};

  bool operator==(const BeatMarks&) const = default;
};

// From the size of the cavity in consecutive frames, of which the first has the number `first_frame`.
BeatMarks find_beats(std::span<const double> sizes, int first_frame);

}  // namespace ks

#include "core/operations/hog_votes.h"

#include <algorithm>

#include "tests/support/support.h"

namespace ks::test {
namespace {

struct Direction {
  Gradient gradient;
  long double half_turns;  // exact at the multiples of 45 degrees
};

std::vector<Direction> all_directions() {
  std::vector<Direction> directions;
  for (int y = -255; y <= 255; ++y) {
    for (int x = -255; x <= 255; ++x) {
      long double half_turns = std::atan2(1.0L * y, 1.0L * x) / std::numbers::pi_v<long double>;
      if (x == 0 || y == 0 || std::abs(x) == std::abs(y)) half_turns = std::round(4 * half_turns) / 4;
      if (x != 0 || y != 0) directions.push_back({{x, y}, half_turns - std::floor(half_turns)});
    }
  }
  return directions;
}

TEST(HogVotes, EveryGradientFallsInTheBinOfItsAngle) {
  const std::vector<Direction> directions = all_directions();
  for (const HogBinning binning : {HogBinning::nearest, HogBinning::floor}) {
    for (int count = 2; count <= HogParameters::max_bins; ++count) {
      const HogBins bins = hog_bins(count, binning);
      const auto wrong = std::ranges::count_if(directions, [&](const Direction& direction) {
        const long double position =
            direction.half_turns * count + (binning == HogBinning::nearest ? 0.5L : 0);
        return vote_of(bins, direction.gradient).bin != static_cast<int>(position) % count;
      });
      EXPECT_EQ(wrong, 0) << count << " bins";
    }
  }
}

}  // namespace
}  // namespace ks::test

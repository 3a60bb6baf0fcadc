#include <gmock/gmock.h>

#include <numeric>

#include "core/learning/evaluation.h"
#include "core/learning/window_features.h"
#include "core/operations/detect.h"
#include "tests/support/models.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

TEST(Precision, IsTheAreaUnderTheBestPrecisionAndCountsASecondBoxAsFalse) {
  DetectionTally tally;
  const Box first{0, 0, 10, 10};
  const Box second{50, 0, 10, 10};
  tally.add({{first, 0.9F}, {{1, 0, 10, 10}, 0.8F}, {{54, 0, 10, 10}, 0.7F}, {second, 0.6F}},
            {first, second});
  tally.add({{first, 0.5F}}, {first, second});
  // Right, false, false, right, right, of four objects.
  EXPECT_DOUBLE_EQ(tally.curve().average_precision, (1 + 0.6 + 0.6) / 4);
  EXPECT_DOUBLE_EQ(tally.curve().steps.back().recall, 0.75);
}

TEST(Votes, FollowTheTrueAngleOfEveryGradient) {
  constexpr int bins = 9;
  double worst = 0;
  for (int down = -255; down <= 255; ++down) {
    for (int across = -255; across <= 255; ++across) {
      const SplitVote vote = split_vote(across, down, bins);
      const double magnitude = votes_per_level * std::hypot(across, down);
      ASSERT_NEAR(vote.weight + vote.next_weight, magnitude, 1.01);
      if (magnitude < 1000) continue;
      const double position = vote.bin + 0.5 + vote.next_weight / magnitude;
      worst = std::max(worst, std::abs(std::remainder(
                                  position - std::atan2(down, across) / std::numbers::pi * bins, bins)));
    }
  }
  EXPECT_LT(worst, 0.004);
}

TEST(Votes, OfAWindowsCellsAddUpToItsScore) {
  Parameters parameters = parameters_from("detect --threshold -100");
  parameters.set_model(random_detector({Features::hog_lbp, 8, 9, {5, 4}}, {30, 20}, 18));
  const Buffer picture = random_picture({120, 90, 3}, 2);
  const Result result =
      engine::Runner(1).compute({parameters, engine::fastest_variant(parameters, false)}, picture).result;
  const auto& detect = parameters.as<DetectParameters>();
  const Pyramid pyramid = detect.pyramid({120, 90});
  const std::vector<Detection> found = detections_in(result.outputs[0], result.outputs[1]);
  ASSERT_GT(found.size(), 5U);
  for (const Detection& each : found) {
    const std::vector<double> votes = cell_votes(*detect.detector(), octaves_of(picture, pyramid.octaves()),
                                                 pyramid.window_at(each.column, each.row));
    EXPECT_NEAR(std::accumulate(votes.begin(), votes.end(), 1.0 * detect.detector()->bias), each.score, 1e-5);
  }
}

}  // namespace
}  // namespace ks::test

#include <set>

#include "core/base/error.h"
#include "cpu/cpu.h"
#include "engine/bench/ladder.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

void blur_with_two_wrong_pixels(const Run& run) {
  run.parameters.operation().oracle_variant()->kernel(run);
  run.outputs[0].mutable_pixels()(0, 0) ^= 1;
  run.outputs[0].mutable_pixels()(39, 29) ^= 8;
}

TEST(Ladder, CountsTheValuesThatAVariantGetsWrong) {
  const engine::Workload workload{parameters_from("blur"), false, {random_picture({40, 30}, 1)}};
  const auto broken =
      std::make_shared<const Variant>(Variant{.name = "cpu-broken", .kernel = blur_with_two_wrong_pixels});
  const std::vector variants{workload.parameters.operation().oracle_variant(), broken};
  engine::Runner runner(1);
  std::vector<BenchmarkRow> rows;
  engine::run_ladder(runner, workload, variants, {.milliseconds = 0, .cold = false},
                     [&](const BenchmarkRow& row) {
                       rows.push_back(row);
                       return true;
                     });
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].differing, 0);
  EXPECT_EQ(rows[1].differing, 2);
  EXPECT_EQ(rows[1].bytes, 2 * 40 * 30);
}

TEST(Runner, ASlowKernelGivesUpWhenAskedAndPublishesNothing) {
  const Parameters blur = parameters_from("blur");
  const engine::Recipe recipe{blur, blur.operation().oracle_variant()};
  const std::vector outputs{flat_picture({40, 30}, 7)};
  const std::stop_source stop;
  stop.request_stop();
  engine::Runner runner(1);
  runner.stop_on(stop.get_token());
  EXPECT_THROW(runner.run_kernel(recipe, random_picture({40, 30}, 1), outputs), Cancelled);
  EXPECT_TRUE(same_values(outputs[0], flat_picture({40, 30}, 7)));
}

TEST(Difference, ANaNNeverPasses) {
  const Buffer reference = flat_picture({2, 1, 1, ValueType::f32}, 0);
  const Buffer values = flat_picture(reference.shape(), 0);
  values.view<float>()(0, 0) = 0.9e-5F;
  EXPECT_TRUE(same_values(values, reference, 1e-5));
  values.view<float>()(1, 0) = std::numeric_limits<float>::quiet_NaN();
  EXPECT_FALSE(same_values(values, reference, 1e-5));
}

TEST(Rotation, HoldsSeparateCopiesOfMoreThanAnyCache) {
  const std::unique_ptr<Processor> processor = cpu::make_processor();
  const std::vector originals{random_picture({3840, 2160}, 1)};
  const engine::Rotation rotation(*processor, originals, 1);
  std::set<const std::byte*> places;
  for (int i = 0; i < rotation.count(); ++i) {
    EXPECT_TRUE(same_values(rotation[i][0], originals[0]));
    places.insert(rotation[i][0].row(0));
  }
  EXPECT_GE(places.size() * originals[0].shape().bytes(), 200'000'000U);
}

TEST(Spread, InterpolatesAsNumPyDoes) {
  const Spread spread = spread_of({10, 1, 3, 2});
  EXPECT_DOUBLE_EQ(spread.median, 2.5);
  EXPECT_NEAR(spread.p95, 8.95, 1e-12);
}

}  // namespace
}  // namespace ks::test

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/base/error.h"
#include "engine/bench/block_sweep.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> every_mode() {
  std::vector<std::string> commands{"equalize --mode clahe", "track --method classic"};
  for (const OperationRef& operation : operations().all()) commands.emplace_back(operation->name);
  return commands;
}

engine::Recipe recipe_of(const std::string& command, std::string_view variant, Size block = {}) {
  const Parameters parameters = parameters_from(command);
  return {parameters, engine::find_variant(parameters.operation(), variant), false, block};
}

Schedule run_on(const engine::Recipe& recipe, const Shape& shape, int threads) {
  engine::Runner runner(threads);
  return runner.compute(recipe, engine::prepared_frame(runner, recipe, random_picture(shape, 1))).schedule;
}

// Each pixel has one owner, whose footprint holds it.
void expect_covers(const Launch& launch, Size picture) {
  for (int y = 0; y < picture.height; y += 3) {
    for (int x = 0; x < picture.width; x += 3) {
      const int owner = present(owner_at(launch, x, y));
      ASSERT_LT(owner, launch.blocks());
      const auto holds = [&](const Footprint& part) {
        return part.left <= x + 0.5 && x + 0.5 < part.right && part.top <= y + 0.5 && y + 0.5 < part.bottom;
      };
      ASSERT_EQ(std::ranges::count_if(footprints_of(launch, owner), holds), 1)
          << launch.kernel << " " << x << " " << y;
    }
  }
}

TEST(Schedule, ARunRecordsTheBandsOfEachPass) {
  const Schedule blur = run_on(recipe_of("blur --size 7", "cpu-threads"), {40, 10}, 3);
  ASSERT_EQ(blur.passes(), 2);
  EXPECT_EQ(blur.bands[1], (Bands{{"blur down", 10, 1, 3}, 3}));
  EXPECT_EQ(footprint_of(blur.bands[1], 2, 40), (Footprint{0, 6, 40, 10}));
  EXPECT_EQ(owner_at(blur.bands[1], 5), 1);
  EXPECT_EQ(owner_at(blur.bands[1], 6), 2);
  EXPECT_FALSE(owner_at(blur.bands[1], 10));
  EXPECT_EQ(run_on(recipe_of("blur", "cpu-serial"), {40, 10}, 3).bands.at(0).count, 1);

  const Bands cells = run_on(recipe_of("hog", "cpu-simd"), {40, 21, 3}, 8).bands.at(0);
  EXPECT_EQ(cells.count, 2);
  EXPECT_EQ(owner_at(cells, 8), 1);
  EXPECT_FALSE(owner_at(cells, 16));
  EXPECT_EQ(ScheduleRecording::current(), nullptr);
}

TEST(Schedule, APlanGivesTheGridTheHaloAndTheSharedMemory) {
  const Schedule plan = plan_of(recipe_of("blur --size 5", "cuda-shared", {16, 4}), {100, 30, 3});
  // A tile of 20 x 8 px of 3 bytes, and 16 x 8 sums of 6.
  EXPECT_EQ(plan.launches,
            std::vector{(Launch{"tiled_kernel", {7, 8}, {16, 4}, 480 + 768, {16, 4, {7, 8}, {2, 2}}})});
  EXPECT_EQ(owner_at(plan.launches.at(0), 17, 4), 8);
  EXPECT_EQ(plan_of(recipe_of("hog --resize 64x32", "cuda-global"), {500, 500, 3}).launches.at(0).grid,
            (Size{2, 4}));
  EXPECT_EQ(plan_of(recipe_of("blur", "cuda-tuned"), {8, 8}).passes(), 0);
}

TEST(Schedule, EveryPlanCoversThePictureWithAnyCommonBlock) {
  for (const std::string& command : every_mode()) {
    for (const VariantRef& variant : engine::variants_for(parameters_from(command))) {
      if (!variant->takes_block()) continue;
      for (const Size block : common_blocks()) {
        const Launch first = plan_of(recipe_of(command, variant->name, block), {72, 40}).launches.at(0);
        EXPECT_EQ(first.block, block);
        expect_covers(first, {72, 40});
      }
    }
  }
}

TEST(Schedule, ABlockOfChunksWrapsAroundTheEndsOfRows) {
  const Launch launch{"chunks", {2, 1}, {4, 1}, 0, {16, 2, {3, 4}, {}, 4}};
  EXPECT_EQ(footprints_of(launch, 0),
            (std::vector<Footprint>{{0, 0, 48, 2}, {0, 2, 16, 4}, {32, 4, 48, 6}, {0, 6, 48, 8}}));
  expect_covers(launch, {48, 8});
}

TEST(Schedule, ABlockThatCannotRunSaysWhy) {
  const auto problem_with = [](Size block) {
    return error_of([&] { plan_of(recipe_of("blur --size 63", "cuda-shared", block), {64, 64, 3}); });
  };
  EXPECT_EQ(problem_with({}), "");
  EXPECT_THAT(problem_with({1024, 1}), HasSubstr("shared memory"));
  EXPECT_THAT(problem_with({33, 32}), HasSubstr("1 to 1024 threads"));
  EXPECT_THAT(problem_with({0, 8}), HasSubstr("1 to 1024 threads"));
}

TEST(Schedule, TheTunedKernelsReportLaunchesThatCoverThePicture) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-tuned");
  for (const char* command :
       {"blur", "blur --size 9", "equalize", "equalize --mode clahe", "lbp", "lbp --radius 2", "hog"}) {
    const Schedule schedule = run_on(recipe_of(command, "cuda-tuned"), {328, 136, 3}, 1);
    EXPECT_GT(present(schedule.launches.at(0).figures).registers, 0) << command;
    expect_covers(schedule.launches.at(0), {328, 136});
  }
}

void expect_built_from(const SourceFile& source) {
  std::stringstream file;
  file << std::ifstream(std::string(source.path)).rdbuf();
  EXPECT_FALSE(source.text.empty()) << source.path;
  EXPECT_TRUE(source.text == file.str()) << source.path << " differs; run this from the project's root";
}

TEST(VariantNotes, EveryVariantHasTwoSentencesAndItsRealSource) {
  for (const std::string& command : every_mode()) {
    const Parameters parameters = parameters_from(command);
    for (const VariantRef& variant : engine::variants_for(parameters)) {
      SCOPED_TRACE(command + " " + std::string(variant->name));
      const VariantNotes notes = variant->notes(parameters);
      EXPECT_EQ(std::ranges::count(notes.summary, '.'), 2);
      ASSERT_FALSE(notes.sources.empty());
      std::ranges::for_each(notes.sources, expect_built_from);
      EXPECT_EQ(notes.sources[0].text.find("__global__") != std::string_view::npos, variant->backend.on_gpu);
    }
  }
}

// Takes a block, and reports to the schedule, as a CUDA variant does.
void pretend_to_launch(const Run& run) {
  if (run.cuda_block.height > 16) throw Error("too tall");
  ScheduleRecording* recording = ScheduleRecording::current();
  if (recording == nullptr) return;
  recording->add({"fixed", {1, 1}, {3, 3}}, [](const Launch&) { return KernelFigures{.occupancy = 0.001}; });
  recording->add({"shaped", {1, 1}, run.cuda_block},
                 [](const Launch& launch) { return KernelFigures{.occupancy = launch.threads() / 1024.0}; });
}

TEST(BlockSweep, TriesEveryShapeAndGoesOnAfterOneThatCannotRun) {
  const auto variant =
      std::make_shared<const Variant>(Variant{.name = "pretend",
                                              .kernel = pretend_to_launch,
                                              .plan = recipe_of("blur", "cuda-global").variant->plan});
  const engine::Workload workload{parameters_from("blur"), false, {random_picture({8, 8}, 1)}};
  engine::Runner runner(1);
  std::vector<Size> reported;
  const auto report = [&](const BlockTrial& trial) { reported.push_back(trial.block); };
  for (const BlockTrial& trial : engine::sweep_blocks(runner, workload, variant, report)) {
    const bool fits = trial.block.height <= 16;
    EXPECT_EQ(trial.problem, fits ? "" : "too tall");
    EXPECT_EQ(trial.milliseconds > 0, fits);
    EXPECT_EQ(trial.occupancy, fits ? trial.block.width * trial.block.height / 1024.0 : 0);
  }
  EXPECT_EQ(reported, common_blocks());

  EXPECT_THROW(engine::sweep_blocks(runner, workload, recipe_of("blur", "cpu-simd").variant), UsageError);
  std::stop_source stop;
  runner.stop_on(stop.get_token());
  EXPECT_THROW(
      engine::sweep_blocks(runner, workload, variant, [&](const BlockTrial&) { stop.request_stop(); }),
      Cancelled);
}

TEST(BlockSweep, MeasuresTheTimeAndTheOccupancyOnAGpu) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-shared");
  const engine::Recipe recipe = recipe_of("equalize", "cuda-shared");
  engine::Runner runner(1);
  const engine::Workload workload{recipe.parameters, false, {random_picture({640, 480}, 1)}};
  for (const BlockTrial& trial : engine::sweep_blocks(runner, workload, recipe.variant, {}, 2)) {
    EXPECT_EQ(trial.problem, "");
    EXPECT_GT(trial.milliseconds, 0);
    EXPECT_GT(trial.occupancy, 0);
  }
}

}  // namespace
}  // namespace ks::test

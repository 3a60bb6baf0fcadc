// Every variant against cpu-serial, on settings drawn from the operations' own tables and on awkward sizes.
// The Python tests hold the variants against independent oracles.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <utility>

#include "core/learning/suppression.h"
#include "engine/bench/workload.h"
#include "engine/run/tracking.h"
#include "io/source/open_source.h"
#include "tests/support/models.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using engine::Runner;
using engine::Workload;

// Matrices grow with the share, and their numbers go from small and whole to irregular.
Matrix matrix_at(const Field& field, double share) {
  std::mt19937 random(static_cast<unsigned>(share * 1000));
  const int side = static_cast<int>(share * field.max_matrix_side) | 1;
  Matrix matrix{{side, random() % 3 == 0 ? std::max(side - 4, 1) : side}};
  const double unit = std::array{1.0, 0.01, 0.00137, 1e-7 * std::numbers::pi}.at(random() % 4);
  for (int i = 0; i < matrix.size.width * matrix.size.height; ++i)
    matrix.values.push_back(unit * std::round(std::uniform_real_distribution(-3.0, 9.0)(random) / unit));
  return matrix;
}

FieldValue value_at(const Field& field, double share) {
  if (!field.choices.empty())
    return static_cast<int>(std::lround(share * static_cast<double>(field.choices.size() - 1)));
  if (field.holds<Size>()) return share < 0.8 ? Size{} : Size{131, 77};
  if (field.holds<Matrix>()) return matrix_at(field, share);
  const double value = std::lerp(field.useful_min(), field.useful_max(), share * share);
  if (field.holds<double>()) return value;
  return static_cast<int>(value) | (field.odd ? 1 : 0);
}

// The defaults; each field alone through its range; and random mixtures.
std::vector<Parameters> settings_of(const OperationRef& operation) {
  if (operation->learns_from != MarkSort::none) return settings_with_random_models(operation);
  std::vector<Parameters> settings{Parameters(operation)};
  for (const Field& field : operation->fields) {
    for (const double share : {0.0, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0}) {
      Parameters parameters(operation);
      if (const std::optional<Choice> choice = field.only_with)
        parameters.parse(choice->field, choice->value);
      parameters.set(field, value_at(field, share));
      if (std::ranges::count(settings, parameters) == 0) settings.push_back(parameters);
    }
  }
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases on every run
  for (std::size_t i = 0; i < 4 * (operation->fields.size() - 1); ++i) {
    Parameters parameters(operation);
    for (const Field& field : operation->fields) {
      parameters.set(field, value_at(field, std::uniform_real_distribution()(random)));
    }
    settings.push_back(parameters);
  }
  return settings;
}

Workload moving_noise(const Parameters& parameters, int levels) {
  const Buffer noise = random_picture({90, 70}, 3, levels);
  Workload workload{parameters};
  for (int frame = 0; frame < 12; ++frame)
    workload.frames.push_back(frame == 5 ? flat_picture({83, 61}, 0) : tiled(noise, {83, 61}, frame));
  workload.points = {{"points", false, {{0, 0}, {82, 60}, {40.5, 30.49}}}};
  return workload;
}

std::vector<Workload> workloads_of(const OperationRef& operation) {
  std::vector<Workload> workloads;
  unsigned seed = 0;
  for (const Parameters& parameters : settings_of(operation)) {
    if (operation->tracks_points) {
      workloads.push_back(moving_noise(parameters, ++seed % 2 == 0 ? 256 : 2));
      continue;
    }
    for (const Size size :
         {Size{1, 1}, {2, 5}, {7, 1}, {16, 16}, {43, 67}, {129, 18}, {128, 65}, {321, 131}}) {
      if (!engine::why_unfit(parameters, {.size = size, .format = "", .warnings = {}}).empty()) continue;
      for (const int channels : {1, 3}) {
        // Two levels make ties and extremes common.
        ++seed;
        workloads.push_back(
            {parameters,
             false,
             {random_picture({size.width, size.height, channels}, seed, seed % 3 == 0 ? 2 : 256)}});
      }
    }
  }
  return workloads;
}

// With outputs that hold noise beforehand, which shows a value that is never written.
engine::Values values_of(Runner& runner, const Workload& workload, const VariantRef& variant) {
  if (variant->kernel == nullptr) return engine::compute_values(runner, workload, variant);
  const engine::Recipe recipe = workload.recipe(variant);
  const Buffer input = engine::prepared_frame(runner, recipe, workload.frames.front());
  engine::Values values{.outputs = runner.take_outputs(recipe, input.shape())};
  Processor& processor = runner.processor(variant->memory());
  for (const Buffer& output : values.outputs)
    processor.time([&, noise = flat_picture(output.shape(), 0x7B)] { processor.upload(noise, output); });
  processor.time([&] { runner.run_kernel(recipe, input, values.outputs); });
  for (Buffer& output : values.outputs) output = runner.on_host(output);
  return values;
}

// Runs `test` for each instruction set that cpu-simd could choose on this machine.
void for_each_build_of(const VariantRef& variant, const std::function<void()>& test) {
  if (variant->name != "cpu-simd") {
    test();
    return;
  }
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (target == HWY_SCALAR || target == HWY_EMU128) continue;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
    hwy::SetSupportedTargetsForTest(0);
  }
}

// What cpu-serial gives. It is by far the slowest variant, so each workload is computed once for all the
// others.
const engine::Values& oracle_values(const Workload& workload) {
  static Runner runner(1);
  static std::map<std::string, engine::Values> known;
  const Operation& operation = workload.parameters.operation();
  std::string key =
      fmt::format("{} {} {}", operation.name, workload.parameters.flags(), workload.convert_to_grey);
  for (const Point& point : all_points(workload.points)) key += fmt::format(" {},{}", point.x, point.y);
  for (const Buffer& frame : workload.frames) {
    const Shape& shape = frame.shape();
    std::string bytes;
    for (int y = 0; y < shape.height; ++y)
      bytes.append(reinterpret_cast<const char*>(frame.row(y)), shape.row_bytes());
    key += fmt::format(" {}x{}x{} {}", shape.width, shape.height, shape.channels,
                       std::hash<std::string>()(bytes));
  }
  if (!known.contains(key)) known[key] = engine::compute_values(runner, workload, operation.oracle_variant());
  return known[key];
}

struct Subject {
  OperationRef operation;
  VariantRef variant;
};

class Conformance : public testing::TestWithParam<Subject> {
 protected:
  void SetUp() override { KS_SKIP_UNLESS_RUNNABLE(variant()->name); }

  static const VariantRef& variant() { return GetParam().variant; }
  static const OperationRef& operation() { return GetParam().operation; }

  void expect_like_reference(const Workload& workload) {
    const Shape& shape = workload.frames.front().shape();
    SCOPED_TRACE(testing::Message() << workload.parameters.flags() << " on " << shape.width << "x"
                                    << shape.height << "x" << shape.channels);
    const engine::Values& expected = oracle_values(workload);
    for_each_build_of(variant(), [&] {
      const engine::Values values = values_of(runner_, workload, variant());
      EXPECT_EQ(values.tracks, expected.tracks);
      for (std::size_t i = 0; i < values.outputs.size(); ++i) {
        EXPECT_TRUE(same_values(values.outputs[i], expected.outputs[i], operation()->tolerance))
            << "output " << i;
      }
    });
  }

  static std::vector<Parameters> supported_settings() {
    std::vector<Parameters> settings = settings_of(operation());
    std::erase_if(settings, [](const Parameters& parameters) { return !variant()->supports(parameters); });
    return settings;
  }

  Workload typical_workload() const {
    return engine::tiled_workload(random_picture({97, 89, 3}, 5), {300, 200}, supported_settings().front(),
                                  false);
  }

  Runner runner_{3};
};

TEST_P(Conformance, EqualsTheReferenceOnEverySetting) {
  std::vector<Workload> workloads = workloads_of(operation());
  std::erase_if(workloads,
                [](const Workload& workload) { return !variant()->supports(workload.parameters); });
  ASSERT_GT(workloads.size(), 10U);
  for (const Workload& workload : workloads) expect_like_reference(workload);
}

TEST_P(Conformance, EqualsTheReferenceOnAWidePictureAndOnAFlatOne) {
  for (const Buffer& tile : {random_picture({97, 89, 3}, 5), flat_picture({1, 1}, 255)}) {
    expect_like_reference(engine::tiled_workload(tile, {3839, 70}, supported_settings().front(), false));
  }
}

TEST_P(Conformance, GivesTheSameBitsOnEveryRunBesideAnotherInstance) {
  const Workload workload = typical_workload();
  Workload other = workload;
  other.parameters = supported_settings().back();
  Runner other_runner(2);
  const engine::Values first = engine::compute_values(runner_, workload, variant());
  for (int run = 0; run < 3; ++run) {
    engine::compute_values(other_runner, other, variant());
    EXPECT_EQ(
        engine::difference_between(engine::compute_values(runner_, workload, variant()), first, *operation())
            .largest(),
        0);
  }
}

TEST_P(Conformance, AllocatesNothingOnceItIsWarm) {
  const Workload workload = typical_workload();
  Runner runner(1);
  const BufferPool& pool = runner.processor(variant()->memory()).pool();
  for (int run = 0; run < 2; ++run) engine::compute_values(runner, workload, variant());
  const int allocations = pool.allocations();
  for (int run = 0; run < 3; ++run) engine::compute_values(runner, workload, variant());
  EXPECT_EQ(pool.allocations(), allocations);
}

class ClaheConformance : public Conformance {};

TEST_P(ClaheConformance, EqualsTheReferenceOnLargeTilesAndOnFlatOnes) {
  for (const char* flags : {"", " --tiles 1", " --tiles 3 --clip 0", " --tiles 64"}) {
    for (const Buffer& tile : {random_picture({97, 89, 3}, 5), flat_picture({1, 1}, 255)}) {
      expect_like_reference(engine::tiled_workload(
          tile, {1283, 410}, parameters_from(std::string("equalize --mode clahe") + flags), false));
    }
  }
}

class BlockConformance : public Conformance {};

TEST_P(BlockConformance, EqualsTheReferenceWithAnyBlockThatFits) {
  std::vector<Size> blocks = common_blocks();
  blocks.insert(blocks.end(), {{1, 1}, {7, 13}, {33, 3}, {1024, 1}, {1, 1024}});
  const std::vector<Parameters> settings = supported_settings();
  int runs = 0;
  for (const Size block : blocks) {
    SCOPED_TRACE(testing::Message() << "block " << block.width << "x" << block.height);
    for (const Parameters& parameters : {settings.front(), settings.back()}) {
      for (const Shape& shape : {Shape{321, 131, 3}, {43, 67}, {2, 5}}) {
        if (!engine::why_unfit(parameters, {.size = shape.size(), .format = "", .warnings = {}}).empty())
          continue;
        const Workload workload{parameters, false, {random_picture(shape, ++runs)}, {}, block};
        const std::string problem = error_of([&] { plan_of(workload.recipe(variant()), shape); });
        if (problem.empty()) {
          expect_like_reference(workload);
        } else {
          EXPECT_NE(problem.find("shared memory"), std::string::npos) << problem;
        }
      }
    }
  }
  EXPECT_GT(runs, 30);
}

TEST_P(BlockConformance, LaunchesWhatWasPlannedAndReportsItsFigures) {
  Workload workload = typical_workload();
  workload.cuda_block = {16, 4};
  const engine::Recipe recipe = workload.recipe(variant());
  Schedule ran =
      runner_.compute(recipe, engine::prepared_frame(runner_, recipe, workload.frames[0])).schedule;
  for (Launch& launch : ran.launches) {
    const KernelFigures figures = present(std::exchange(launch.figures, std::nullopt));
    EXPECT_GT(figures.registers, 0);
    EXPECT_GE(figures.shared_bytes, launch.shared_bytes);
    EXPECT_GT(figures.occupancy, 0);
    EXPECT_LE(figures.occupancy, 1);
  }
  EXPECT_EQ(ran, plan_of(recipe, workload.frames[0].shape()));
}

class LbpConformance : public Conformance {};

TEST_P(LbpConformance, DecidesEveryCloseDiagonalLikeTheReference) {
  // A diagonal sample equals the centre where 75 (side + side) + 181 corner is 0, with each less the centre.
  constexpr int widest = 278;
  const Buffer picture = flat_picture({3 * (2 * widest + 1), 3 * 4 * 3}, 0);
  const MutablePixels pixels = picture.mutable_pixels();
  for (int sides = -widest; sides <= widest; ++sides) {
    for (int row = 0; row < 4 * 3; ++row) {
      const int corner = static_cast<int>(std::lround(-75.0 * sides / 181)) + row / 4 - 1;
      const int centre = sides > 0 ? 116 : 139;
      const int x = 3 * (sides + widest) + 1;
      const int y = 3 * row + 1;
      const int dx = row % 2 == 0 ? 1 : -1;
      const int dy = row % 4 < 2 ? 1 : -1;
      pixels(x, y) = centre;
      pixels(x + dx, y) = centre + sides / 2;
      pixels(x, y + dy) = centre + sides - sides / 2;
      pixels(x + dx, y + dy) = centre + corner;
    }
  }
  expect_like_reference({parameters_from("lbp"), false, {picture}});
}

TEST_P(LbpConformance, EqualsTheReferenceOnTheUsualRingsWithEveryMapping) {
  for (const int radius : {1, 2, 3}) {
    for (const char* mapping : {"raw", "ror", "uniform", "nri-uniform"}) {
      const Parameters lbp = parameters_from(
          fmt::format("lbp --radius {} --samples {} --mapping {}", radius, 8 * radius, mapping));
      for (const int levels : {2, 256})
        expect_like_reference({lbp, false, {random_picture({199, 101}, 7, levels)}});
    }
  }
}

class SobelConformance : public Conformance {};

TEST_P(SobelConformance, RoundsLongGradientsAndHalvesLikeTheReference) {
  // Levels near black and white give the longest gradients, whose roots come closest to a half.
  const Buffer picture = random_picture({800, 600}, 11);
  for (int y = 0; y < 400; ++y) {
    for (std::uint8_t& level : std::span(picture.mutable_pixels().row(y), 800))
      level = level < 128 ? level / 4 : 255 - (255 - level) / 4;
  }
  for (const char* flags : {"--gain 22", "--gain 25 --part across", "--gain 50 --part down", "--gain 130"})
    expect_like_reference({parameters_from(std::string("sobel ") + flags), false, {picture}});
}

class HogConformance : public Conformance {};

TEST_P(HogConformance, BinsEveryGradientLikeTheReference) {
  // Each cell of 4x4 px has one of the 511 x 511 gradients at its pixel (1, 1).
  const Buffer picture = flat_picture({511 * 4, 511 * 4}, 0);
  const MutablePixels pixels = picture.mutable_pixels();
  for (int row = 0; row < 511; ++row) {
    for (int column = 0; column < 511; ++column) {
      pixels(4 * column + (column < 255 ? 0 : 2), 4 * row + 1) = std::abs(column - 255);
      pixels(4 * column + 1, 4 * row + (row < 255 ? 0 : 2)) = std::abs(row - 255);
    }
  }
  for (const char* flags : {"--bins 9", "--bins 8 --binning floor", "--bins 36 --binning floor", "--bins 34",
                            "--binning linear --norm l1-sqrt"}) {
    expect_like_reference(
        {parameters_from(std::string("hog --cell 4 --block 1 ") + flags), false, {picture}});
  }
}

TEST_P(HogConformance, TheLargestCellGathersNoError) {
  const Buffer ramp({128, 64});
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 128; ++x) ramp.mutable_pixels()(x, y) = x % 64 < 40 ? x % 64 + 3 * y : 2 * x - y;
  }
  expect_like_reference({parameters_from("hog --cell 64 --block 1"), false, {ramp}});
}

class DetectConformance : public Conformance {};

TEST_P(DetectConformance, KeepsTheSameBoxesWhenThereAreMoreThanTheLimit) {
  Parameters parameters(operation());
  parameters.set_model(random_detector({Features::hog, 4, 2, {4, 4}}, {4, 4}, 4));
  parameters.parse("threshold", "-100");
  parameters.parse("largest", "5");
  const Workload workload{parameters, false, {random_picture({900, 700}, 3)}};
  expect_like_reference(workload);
  EXPECT_EQ(detections_in(oracle_values(workload).outputs.front()).size(), max_detections);
}

class TrackConformance : public Conformance {};

TEST_P(TrackConformance, TheLargestSumsDoNotOverflow) {
  Workload workload{parameters_from("track --method classic --template 64 --search 100 --max-move 40")};
  const Buffer bright = flat_picture({200, 200}, 255);
  bright.mutable_pixels()(90, 110) = 0;
  workload.frames = {bright, tiled(bright, {200, 200}, 7)};
  workload.points = {{"point", false, {{100, 100}}}};
  EXPECT_EQ(engine::compute_values(runner_, workload, variant()).tracks.at(0),
            std::vector{(TrackedPoint{93, 93, 1})});
}

TEST_P(TrackConformance, WatchingNamesEachKernelOfAFrameAndChangesNoTrack) {
  const std::unique_ptr<FrameSource> clip = io::open_source("assets/samples/heart.avi");
  for (const std::string method : {"classic", "robust"}) {
    const Parameters parameters = parameters_from("track --method " + method);
    if (std::ranges::count(engine::variants_for(parameters), variant()) == 0) continue;
    const engine::TrackingTask task{
        {{parameters, variant()}}, {{"wall", false, {{250, 200}, {270, 230}}}}, {0, 11}};
    std::vector<Timing> timings;
    engine::ClipTracker watched;
    const Tracks tracks = watched.track(
        runner_, *clip, task, [&](const Tracks&, int, const Timing& timing) { timings.push_back(timing); });
    EXPECT_TRUE(tracks.frames == engine::ClipTracker().track(runner_, *clip, task).frames) << method;

    std::vector<std::string> expected;
    for (const Launch& launch : watched.schedule().launches) expected.emplace_back(launch.kernel);
    if (variant()->memory() == Memory::host) expected = {"Tracking"};
    std::vector<std::string> names;
    ASSERT_EQ(timings.size(), 12);
    for (const TimedStep& step : timings[1].steps) names.push_back(step.name);
    EXPECT_EQ(names, expected) << method;
  }
}

TEST(WatchedTracking, NamesEachEarlierStageAndAConversionThatIsNeeded) {
  const std::unique_ptr<FrameSource> clip = io::open_source("assets/samples/heart.avi");
  const auto first_frames_steps = [&](bool convert_to_grey) {
    engine::TrackingTask task{{}, {{"wall", false, {{250, 200}}}}, {0, 1}};
    for (const char* command : {"blur", "equalize", "track --method classic"}) {
      const Parameters parameters = parameters_from(command);
      task.recipes.push_back({parameters, engine::fastest_variant(parameters, false), convert_to_grey});
    }
    std::vector<std::string> names;
    engine::Runner runner(1);
    engine::ClipTracker().track(runner, *clip, task, [&](const Tracks&, int frame, const Timing& timing) {
      if (frame != 0) return;
      for (const TimedStep& step : timing.steps) names.push_back(step.name);
    });
    return names;
  };
  EXPECT_THAT(first_frames_steps(true), testing::ElementsAre("Blur", "Equalize", "Starting the tracker"));
  EXPECT_THAT(first_frames_steps(false),
              testing::ElementsAre("Blur", "Equalize", "Preparing the frame", "Starting the tracker"));
}

std::vector<Subject> variants_to_test(std::string_view only = "") {
  std::vector<Subject> all;
  for (const OperationRef& operation : operations().all()) {
    for (const VariantRef& variant : operation->variants) {
      if (only.empty() || only == operation->name) all.push_back({operation, variant});
    }
  }
  return all;
}

std::vector<Subject> variants_with_blocks() {
  std::vector<Subject> all = variants_to_test();
  std::erase_if(all, [](const Subject& each) { return !each.variant->takes_block(); });
  return all;
}

std::vector<Subject> variants_of_clahe() {
  std::vector<Subject> all = variants_to_test("equalize");
  std::erase_if(all, [](const Subject& each) {
    return !each.variant->supports(parameters_from("equalize --mode clahe"));
  });
  return all;
}

std::string test_name(const testing::TestParamInfo<Subject>& info) {
  std::string name = info.param.operation->name + "_" + info.param.variant->name;
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Variants, Conformance, testing::ValuesIn(variants_to_test()), test_name);
INSTANTIATE_TEST_SUITE_P(Variants, BlockConformance, testing::ValuesIn(variants_with_blocks()), test_name);
INSTANTIATE_TEST_SUITE_P(Variants, DetectConformance, testing::ValuesIn(variants_to_test("detect")),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Variants, ClaheConformance, testing::ValuesIn(variants_of_clahe()), test_name);
INSTANTIATE_TEST_SUITE_P(Variants, LbpConformance, testing::ValuesIn(variants_to_test("lbp")), test_name);
INSTANTIATE_TEST_SUITE_P(Variants, SobelConformance, testing::ValuesIn(variants_to_test("sobel")), test_name);
INSTANTIATE_TEST_SUITE_P(Variants, HogConformance, testing::ValuesIn(variants_to_test("hog")), test_name);
INSTANTIATE_TEST_SUITE_P(Variants, TrackConformance, testing::ValuesIn(variants_to_test("track")), test_name);

}  // namespace
}  // namespace ks::test

#include "app/session/session.h"

#include <gmock/gmock.h>

#include <fstream>

#include "core/base/error.h"
#include "core/tracking/contour_edits.h"
#include "engine/run/tracking.h"
#include "io/file/text_file.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"
#include "tests/app/session_fixture.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

TEST_F(SessionTest, AfterAFloodOfChangesItShowsTheLastOne) {
  open({heart_});
  for (int i = 0; i < 60; ++i) {
    set(i % 2 == 0 ? "hog" : "blur --size " + std::to_string(i), i * 37 % 104);
    session_.update();
  }
  set("lbp --samples 12", 41);
  settle();
  const Buffer frame =
      runner_.load(*io::open_source(heart_), 41, Colour::grey_preferred, Memory::host).pixels;
  EXPECT_TRUE(same_values(runner_.on_host(display_.last_output),
                          runner_.compute(reference_recipe(), frame).result.outputs[0]));
  EXPECT_EQ(present(scene().shown).frame, 41);
}

TEST_F(SessionTest, MovingASliderDecodesAndUploadsNothing) {
  open({heart_});
  set("blur --size 9");
  settle();
  const auto first = std::ranges::find(scene().runs, "--size 9", &TimedRun::flags);
  ASSERT_NE(first, scene().runs.end());
  EXPECT_EQ(first->timing.decode + first->timing.upload, 0);
}

TEST_F(SessionTest, ACheapRunRepeatsForAMomentAndThenNothingMoreIsRun) {
  std::ofstream(folder_ / "tiny.pgm") << "P2 3 3 255 1 2 3 4 5 6 7 8 9\n";  // cheap under sanitizers too
  open({folder_ / "tiny.pgm"});
  set("sobel");
  settle();
  const std::vector<TimedRun> runs = scene().runs;
  EXPECT_GT(std::ranges::count(runs, "sobel", &TimedRun::operation), 1);
  const Timing& repeat = runs.back().timing;
  ASSERT_EQ(repeat.steps.size(), 1);
  EXPECT_EQ(repeat.steps[0].name, runs.back().on_gpu ? "sobel_strip_kernel" : "Sobel");
  EXPECT_EQ(repeat.total(), repeat.steps[0].milliseconds);
  EXPECT_FALSE(session_.update());
  EXPECT_EQ(scene().runs.size(), runs.size());
}

TEST_F(SessionTest, AGpuRunIsTimedKernelByKernelAndItsSettingUpIsShownApart) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-tuned");
  open({camera_});
  set("hog --cell 4");
  settle();
  const std::vector<TimedRun> runs = scene().runs;
  const auto first = std::ranges::find(runs, "--cell 4", &TimedRun::flags);
  ASSERT_NE(first, runs.end());
  const Timing& timing = first->timing;
  ASSERT_EQ(timing.steps.size(), 2);
  EXPECT_EQ(timing.steps[0].name, "cells_kernel");
  EXPECT_EQ(timing.steps[1].name, "blocks_2x2x9_kernel");
  EXPECT_EQ(timing.compute, timing.steps[0].milliseconds + timing.steps[1].milliseconds);
  EXPECT_GT(std::min(timing.load, timing.allocate), 0);
  EXPECT_EQ(runs.back().timing.load + runs.back().timing.allocate, 0);
}

TEST_F(SessionTest, ABadFileLeavesTheOpenOneAsItWas) {
  std::ofstream(folder_ / "broken.png") << "not a picture";
  std::ofstream(folder_ / "points.csv") << "contour,x,y\nendo,9999,1\n";
  open({camera_});
  const Buffer shown = display_.last_output;
  const auto expect_refused = [&](std::vector<std::filesystem::path> paths, const std::string& cause) {
    open(std::move(paths));
    EXPECT_THAT(present(scene().notice).text, HasSubstr(cause));
    EXPECT_EQ(present(scene().file).path, camera_);
    EXPECT_TRUE(scene().shown && display_.last_output.is(shown));
  };
  expect_refused({folder_ / "broken.png"}, "broken.png: this is text, and not a picture");
  expect_refused({heart_, folder_ / "points.csv"}, "points.csv: line 2");
  expect_refused({folder_ / "points.csv"}, "need a clip");
  expect_refused({heart_, camera_}, "at a time");
  expect_refused({io::asset("samples/coffee.png")}, "coffee.png: too wide");
}

TEST_F(SessionTest, ParametersThatDoNotSuitThePictureGiveAProblemUntilTheyDo) {
  open({io::asset("samples/text.png")});
  set("hog --cell 64 --block 8");
  settle();
  EXPECT_THAT(present(scene().shown).problem, HasSubstr("smaller than one block"));
  set("hog");
  settle();
  EXPECT_EQ(present(scene().shown).problem, "");
}

TEST_F(SessionTest, TheTracksAreThoseOfTheLastParameters) {
  open({heart_, io::asset("samples/heart.points.csv")});
  for (const char* command :
       {"track --method classic --alpha 0.1", "track", "track --method classic --template 7"}) {
    set(command);
    run_until([&] { return !scene().tracking.tracks.frames.empty(); });
  }
  settle();
  const Tracks& tracks = scene().tracking.tracks;
  EXPECT_EQ(
      tracks.frames,
      engine::track_clip(runner_, reference_recipe(), *io::open_source(heart_), tracks.start, 104).frames);
}

TEST_F(SessionTest, PointsThatComeWhileTheirClipOpensJoinIt) {
  open({camera_});
  session_.apply(ui::OpenFiles{{heart_}});
  open({io::asset("samples/heart.points.csv")});
  EXPECT_EQ(present(scene().file).path, heart_);
  EXPECT_EQ(scene().tracking.tracks.frames.size(), 104U);
}

TEST_F(SessionTest, AStartThatIsTooSlowForTheCommandLineEndsInTheWindow) {
  session_.start_later(heart_, [&](const std::stop_token& stop) {
    app::StartupRequest startup;
    startup.files = app::open_files({.source = heart_}, std::nullopt, operations(), stop);
    startup.override_controls = [](ui::Controls& controls) { controls.frame = 7; };
    return startup;
  });
  EXPECT_EQ(scene().opening, "heart.avi");
  settle();
  EXPECT_EQ(present(scene().shown).frame, 7);
}

TEST_F(SessionTest, ASweepIsOverSizesEvenIfTheOperationResizes) {
  open({camera_});
  set("hog --resize 64");
  session_.apply(Compare::sizes);
  run_until([&] { return scene().comparison.report.has_value(); });
  EXPECT_EQ(present(scene().comparison.report).rows.front().size, (Size{224, 224}));
}

TEST_F(SessionTest, AClipIsTrackedOnceItHasPoints) {
  open({heart_});
  set("track");
  settle();
  EXPECT_TRUE(scene().tracking.tracks.frames.empty());
  ui::Controls controls = scene().controls;
  controls.document.contours = contours_of({{{321, 394}, 100}, {{321, 394}, 150}}, {656, 744});
  session_.apply(ui::SetControls{controls});
  settle();
  ASSERT_EQ(scene().tracking.tracks.frames.size(), 104U);
  EXPECT_EQ(scene().tracking.tracks.frames[0].at(0), (TrackedPoint{421, 394}));
}

TEST_F(SessionTest, ComparesEveryVariantAndExportsBothKindsOfTimings) {
  open({camera_});
  set("blur --size 5 --sigma 2");
  settle();
  session_.apply(Compare::variants);
  settle();
  const BenchmarkReport report = present(scene().comparison.report);
  EXPECT_EQ(report.rows.size(), engine::runnable_variants(parameters_from("blur")).size());
  for (const BenchmarkRow& row : report.rows) EXPECT_EQ(row.differing, 0) << row.variant;

  session_.apply(ui::Export{ui::ExportKind::runs, folder_ / "runs.csv"});
  settle();
  session_.apply(ui::Export{ui::ExportKind::comparison, folder_ / "ladder.csv"});
  settle();
  EXPECT_THAT(io::read_text(folder_ / "runs.csv"), HasSubstr(",size 5 sigma 2,512,512,0,"));
  EXPECT_THAT(io::read_text(folder_ / "ladder.csv"), HasSubstr("\nblur,cpu-simd,size 5 sigma 2,512,512,1,"));
}

TEST_F(SessionTest, AChainShowsAnyStageAndPassesOverOneThatIsOff) {
  open({camera_});
  const Buffer frame = runner_.load(*io::open_source(camera_), 0, Colour::as_stored, Memory::host).pixels;
  const auto expect_shown = [&](const ui::Controls& controls, std::initializer_list<const char*> commands) {
    session_.apply(ui::SetControls{controls});
    settle();
    Buffer expected = frame;
    for (const char* command : commands) {
      const Parameters parameters = parameters_from(command);
      expected =
          runner_.compute({parameters, parameters.operation().oracle_variant()}, expected).result.outputs[0];
    }
    EXPECT_TRUE(same_values(runner_.on_host(display_.last_output), expected));
  };
  ui::Controls controls = scene().controls;
  controls.document.chain = {
      {parameters_from("blur --size 9")}, {parameters_from("equalize")}, {parameters_from("lbp")}};
  expect_shown(controls, {"blur --size 9", "equalize", "lbp"});
  controls.viewed_stage = 1;
  expect_shown(controls, {"blur --size 9", "equalize"});
  controls.document.chain[0].enabled = false;
  expect_shown(controls, {"equalize"});

  controls.viewed_stage = max_stages;
  std::swap(controls.document.chain[1], controls.document.chain[2]);
  session_.apply(ui::SetControls{controls});
  settle();
  EXPECT_THAT(present(scene().shown).problem, HasSubstr("LBP gives no picture"));
  session_.apply(ui::Edit::undo);
  settle();
  EXPECT_EQ(present(scene().shown).problem, "");
}

TEST_F(SessionTest, OnlyTheStagesFromAChangeOnRunAgain) {
  const auto recipes = [](const char* middle) {
    const Chain chain{{parameters_from("blur")}, {parameters_from(middle)}, {parameters_from("lbp")}};
    return engine::recipes_for(chain, engine::choose_variant(chain.back().parameters, ""), false);
  };
  const Buffer frame =
      runner_.load(*io::open_source(camera_), 0, Colour::as_stored, recipes("blur")[0].variant->memory())
          .pixels;
  engine::ChainRunner chain;
  const Buffer first = chain.compute(runner_, recipes("blur"), frame).input;
  EXPECT_EQ(first.memory(), frame.memory());
  EXPECT_TRUE(chain.compute(runner_, recipes("blur"), frame).input.is(first));
  EXPECT_FALSE(chain.compute(runner_, recipes("blur --size 5"), frame).input.is(first));
}

TEST_F(SessionTest, OneGestureIsOneStepToUndo) {
  open({camera_});
  ui::Controls controls = scene().controls;
  for (const auto& [size, gesture] : {std::pair("5", 1), {"7", 1}, {"9", 2}}) {
    controls.current().parse("size", size);
    session_.apply(ui::SetControls{controls, gesture});
  }
  for (const auto& [edit, flags] : {std::pair(ui::Edit::undo, "--size 7"),
                                    {ui::Edit::undo, ""},
                                    {ui::Edit::undo, ""},
                                    {ui::Edit::redo, "--size 7"}}) {
    session_.apply(edit);
    EXPECT_EQ(scene().controls.current().flags(), flags);
  }
}

TEST_F(SessionTest, TracksDependOnTheCorrectionsAndNotOnTheirOrderOrTheirUndoing) {
  open({heart_, io::asset("samples/heart.points.csv")});
  const Tracks plain = scene().tracking.tracks;
  ui::Controls controls = scene().controls;
  for (const int frame : {60, 20}) {
    place_point(controls.document.contours[0], 3, frame,
                present(plain.at({0, 3}, frame)).place() + Point{6, 0});
    session_.apply(ui::SetControls{controls});
    settle();
  }
  const engine::Recipe recipe{controls.current(),
                              engine::find_variant(controls.current().operation(), scene().variants.active)};
  EXPECT_EQ(
      scene().tracking.tracks.frames,
      engine::track_clip(runner_, recipe, *io::open_source(heart_), controls.document.contours, 104).frames);
  session_.apply(ui::Edit::undo);
  session_.apply(ui::Edit::undo);
  settle();
  EXPECT_EQ(scene().tracking.tracks.frames, plain.frames);
}

TEST_F(SessionTest, TheMatchViewOfTheClassicTrackerPeaksAtItsScore) {
  open({heart_, io::asset("samples/heart.points.csv")});
  set("track --method classic", 27);
  ui::Controls controls = scene().controls;
  controls.view = {.side_panel = SidePanel::inspector, .selected_point = PointId{1, 4}};
  session_.apply(ui::SetControls{controls});
  settle();
  EXPECT_NEAR(present(scene().review.match).peak_score, present(scene().tracking.tracks.at({1, 4}, 27)).score,
              1e-5);
}

TEST_F(SessionTest, UnsavedWorkStaysUnsavedOnAnotherPictureAndALessonAsksFirst) {
  open({camera_});
  set("blur --size 9");
  open({io::asset("samples/text.png")});
  EXPECT_TRUE(scene().saving.unsaved);
  session_.apply(ui::StartLesson{0});
  settle();
  EXPECT_EQ(present(scene().question).kind, ui::Question::Kind::unsaved);
  session_.apply(ui::Answer::cancel);
  EXPECT_TRUE(scene().saving.unsaved && !scene().lesson);
}

TEST_F(SessionTest, ACropMovesLoadedTracksWithOurs) {
  open({heart_, "tests/data/heart.rodinia.txt"});
  set("track --method classic");
  ui::Controls controls = scene().controls;
  controls.document.set_crop(Crop{30, 40, {600, 700}});
  session_.apply(ui::SetControls{controls});
  settle();
  EXPECT_LT(scene().tracking.distances.at(20).mean, 0.1);

  open({io::asset("samples/heart.points.csv")});
  EXPECT_TRUE(scene().question);
}

TEST_F(SessionTest, AnExportNeverReplacesAFileInUse) {
  std::filesystem::copy_file(camera_, folder_ / "in.png");
  open({folder_ / "in.png"});
  session_.apply(ui::Export{ui::ExportKind::picture, folder_ / "in.png"});
  settle();
  EXPECT_TRUE(present(scene().notice).is_error);
  EXPECT_EQ(std::filesystem::file_size(folder_ / "in.png"), std::filesystem::file_size(camera_));
}

TEST_F(SessionTest, ASweepOfCellsDoublesThemAndEndsWhileTheClipPlays) {
  open({heart_});
  set("hog");
  ui::Controls controls = scene().controls;
  controls.view.swept_field = "cell";
  session_.apply(ui::SetControls{controls});
  settle();
  EXPECT_THAT(scene().sweep.values, testing::ElementsAre(FieldValue(2), FieldValue(4), FieldValue(8),
                                                         FieldValue(16), FieldValue(32), FieldValue(64)));
  controls.playing = true;
  controls.frame = 5;
  session_.apply(ui::SetControls{controls});
  EXPECT_EQ(scene().sweep.cells.size(), 6U);
}

TEST_F(SessionTest, AChainThatCannotRunKeepsNoEarlierSweep) {
  open({camera_});
  set("hog");
  ui::Controls controls = scene().controls;
  controls.view.swept_field = "cell";
  session_.apply(ui::SetControls{controls});
  ASSERT_FALSE(scene().sweep.values.empty());
  controls.document.chain.push_back({parameters_from("sobel")});
  controls.edited_stage = 1;
  controls.view.swept_field = "part";
  session_.apply(ui::SetControls{controls});
  EXPECT_TRUE(scene().sweep.values.empty());
}

TEST_F(SessionTest, AChainThatCannotRunKeepsNoEarlierTracks) {
  open({heart_, io::asset("samples/heart.points.csv")});
  const ui::Controls sound = scene().controls;
  const Tracks tracks = scene().tracking.tracks;
  ASSERT_FALSE(tracks.frames.empty());
  ui::Controls broken = sound;
  broken.document.chain.insert(broken.document.chain.begin(), {parameters_from("hog")});
  broken.viewed_stage = broken.edited_stage = 1;
  session_.apply(ui::SetControls{broken});
  settle();
  ASSERT_TRUE(scene().controls.tracking());
  EXPECT_TRUE(scene().tracking.tracks.frames.empty());
  session_.apply(ui::SetControls{sound});
  settle();
  EXPECT_EQ(scene().tracking.tracks.frames, tracks.frames);
}

TEST_F(SessionTest, ASweepOfAHugePictureKeepsOnlySomeOfItsPixels) {
  const Buffer picture = random_picture({4100, 4100}, 3);
  session_.adopt({.asked = {.source = "huge.png"}, .source = io::still_source(picture, "PNG")});
  set("blur --size 3");
  ui::Controls controls = scene().controls;
  controls.view.swept_field = "size";
  session_.apply(ui::SetControls{controls});
  settle();
  const std::vector<FieldValue>& values = scene().sweep.values;
  const ui::Sweep::Cell& cell =
      scene().sweep.cells.at(std::ranges::find(values, FieldValue(3)) - values.begin());
  EXPECT_EQ(cell.thinning, 2);
  EXPECT_EQ(cell.layer.values.shape().size(), (Size{2050, 2050}));
  EXPECT_EQ(cell.layer.values.pixels()(700, 900), runner_.on_host(display_.last_output).pixels()(1400, 1800));
}

TEST_F(SessionTest, WhenGpuMemoryRunsOutItOffersTheCpu) {
  if (!gpu_is_required())
    GTEST_SKIP() << "this takes all of the GPU's memory, and so needs KERNELSCOPE_REQUIRE_GPU";
  KS_SKIP_UNLESS_RUNNABLE("cuda-tuned");
  open({camera_});
  std::vector<Buffer> hoard;
  for (int side = max_side; side >= 1024; side /= 2) {
    while (error_of([&] {
             hoard.push_back(runner_.processor(Memory::device).pool().take({side, side}));
           }).empty()) {
    }
  }
  set("hog --resize 4096");
  settle();
  EXPECT_TRUE(present(scene().notice).offers_cpu);
  ui::Controls controls = scene().controls;
  controls.variant = "cpu-simd";
  session_.apply(ui::SetControls{controls});
  settle();
  EXPECT_EQ(present(scene().shown).problem, "");
}

TEST_F(SessionTest, TheBundledBenchmarkHasEveryVariantOfEveryOperation) {
  session_.apply(Compare::bundled);
  settle();
  const BenchmarkReport report = present(scene().comparison.report);
  EXPECT_THAT(report.hardware.gpu, HasSubstr("H100"));
  for (const OperationRef& operation : operations().all()) {
    if (operation->auxiliary) continue;
    for (const VariantRef& variant : operation->variants) {
      EXPECT_TRUE(std::ranges::any_of(report.rows,
                                      [&](const BenchmarkRow& row) {
                                        return row.operation == operation->name &&
                                               row.variant == variant->name && row.differing == 0;
                                      }))
          << operation->name << " " << variant->name;
    }
  }
}

}  // namespace
}  // namespace ks::test

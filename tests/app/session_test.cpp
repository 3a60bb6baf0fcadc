#include "app/window/session.h"

#include <gmock/gmock.h>

#include <fstream>

#include "app/engine/assets.h"
#include "app/engine/tracking.h"
#include "io/open_source.h"
#include "io/text_file.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class FakeDisplay final : public app::Display {
 public:
  void check_fits(Size picture) const override {
    if (picture.width == 600) throw Error("too wide for this display");
  }

  Outcome show(const Buffer& /*input*/, const Buffer& output) override {
    last_output = output;
    return {};
  }

  Buffer last_output;
};

class SessionTest : public testing::Test {
 protected:
  const ui::Scene& scene() const { return session_.scene(); }

  void run_until(const std::function<bool()>& condition) {
    const Stopwatch patience;
    while (!condition()) {
      if (patience.milliseconds() > 120'000) throw std::runtime_error("the session never got there");
      session_.update();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  void settle() {
    run_until([&] { return session_.settled() && !scene().tracking.running && !scene().comparison.running; });
  }

  void open(std::vector<std::filesystem::path> paths) {
    session_.apply(ui::OpenFiles{std::move(paths)});
    settle();
  }

  void set(const std::string& command, int frame = 0) {
    ui::Controls controls = scene().controls;
    const Parameters parameters = parameters_from(command);
    controls.select(parameters.operation());
    controls.current() = parameters;
    controls.frame = frame;
    session_.apply(ui::SetControls{controls});
  }

  app::Recipe reference_recipe() const {
    const Parameters& parameters = scene().controls.current();
    return {parameters, &app::find_variant(parameters.operation(), reference_variant)};
  }

  const std::filesystem::path heart_ = app::asset("samples/heart.avi");
  const std::filesystem::path camera_ = app::asset("samples/camera.png");
  FakeDisplay display_;
  app::Runner runner_{0};
  app::Session session_{display_, 2, [] {}};
};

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
  EXPECT_EQ(scene().runs.back().flags, "--size 9");
  EXPECT_EQ(scene().runs.back().timing.decode + scene().runs.back().timing.upload, 0);
}

TEST_F(SessionTest, ABadFileLeavesTheOpenOneAsItWas) {
  const TemporaryFolder folder;
  std::ofstream(folder / "broken.png") << "not a picture";
  std::ofstream(folder / "points.csv") << "contour,x,y\nendo,9999,1\n";
  open({camera_});
  const Buffer shown = display_.last_output;
  const auto expect_refused = [&](std::vector<std::filesystem::path> paths, const std::string& cause) {
    open(std::move(paths));
    EXPECT_THAT(present(scene().notice).text, HasSubstr(cause));
    EXPECT_EQ(present(scene().file).path, camera_);
    EXPECT_TRUE(scene().shown && display_.last_output.is(shown));
  };
  expect_refused({folder / "broken.png"}, "broken.png: not a picture");
  expect_refused({heart_, folder / "points.csv"}, "points.csv: line 2");
  expect_refused({folder / "points.csv"}, "need a clip");
  expect_refused({heart_, camera_}, "at a time");
  expect_refused({app::asset("samples/coffee.png")}, "coffee.png: too wide");
}

TEST_F(SessionTest, ParametersThatDoNotSuitThePictureGiveAProblemUntilTheyDo) {
  open({app::asset("samples/text.png")});
  set("hog --cell 64 --block 8");
  settle();
  EXPECT_THAT(present(scene().shown).problem, HasSubstr("smaller than one block"));
  set("hog");
  settle();
  EXPECT_EQ(present(scene().shown).problem, "");
}

TEST_F(SessionTest, TheTracksAreThoseOfTheLastParameters) {
  open({heart_, app::asset("samples/heart.points.csv")});
  for (const char* command :
       {"track --method classic --alpha 0.1", "track", "track --method classic --template 7"}) {
    set(command);
    run_until([&] { return !scene().tracking.tracks.frames.empty(); });
  }
  settle();
  const Tracks& tracks = scene().tracking.tracks;
  EXPECT_EQ(tracks.frames,
            app::track_clip(runner_, reference_recipe(), *io::open_source(heart_), tracks.start, 104).frames);
}

TEST_F(SessionTest, PointsThatComeWhileTheirClipOpensJoinIt) {
  open({camera_});
  session_.apply(ui::OpenFiles{{heart_}});
  open({app::asset("samples/heart.points.csv")});
  EXPECT_EQ(present(scene().file).path, heart_);
  EXPECT_EQ(scene().tracking.tracks.frames.size(), 104U);
}

TEST_F(SessionTest, AStartThatIsTooSlowForTheCommandLineEndsInTheWindow) {
  session_.start_later(heart_, [&](const std::stop_token& stop) {
    app::Beginning beginning;
    beginning.files = app::open_files({.source = heart_}, std::nullopt, stop);
    beginning.controls.frame = 7;
    return beginning;
  });
  EXPECT_EQ(scene().opening, "heart.avi");
  settle();
  EXPECT_EQ(present(scene().shown).frame, 7);
}

TEST_F(SessionTest, ASweepIsOverSizesEvenIfTheOperationResizes) {
  open({camera_});
  set("hog --resize 64");
  session_.apply(ui::Compare::sizes);
  run_until([&] { return scene().comparison.report.has_value(); });
  EXPECT_EQ(present(scene().comparison.report).rows.front().size, (Size{224, 224}));
}

TEST_F(SessionTest, AClipWithoutPointsOffersRings) {
  open({heart_});
  set("track");
  settle();
  EXPECT_TRUE(scene().tracking.tracks.frames.empty());
  WallRings rings = present(scene().tracking.rings);
  rings.inner = {{321, 394}, 100};
  session_.apply(ui::PlaceRings{rings, true});
  settle();
  ASSERT_EQ(scene().tracking.tracks.frames.size(), 104U);
  EXPECT_EQ(scene().tracking.tracks.frames[0].at(0), (TrackedPoint{421, 394}));
}

TEST_F(SessionTest, ComparesEveryVariantAndExportsBothKindsOfTimings) {
  const TemporaryFolder folder;
  open({camera_});
  set("blur --size 5 --sigma 2");
  settle();
  session_.apply(ui::Compare::variants);
  settle();
  const BenchmarkReport report = present(scene().comparison.report);
  EXPECT_EQ(report.rows.size(), app::runnable_variants(parameters_from("blur")).size());
  for (const BenchmarkRow& row : report.rows) EXPECT_EQ(row.differing, 0) << row.variant;

  session_.apply(ui::ExportTimings{folder / "runs.csv", false});
  session_.apply(ui::ExportTimings{folder / "ladder.csv", true});
  EXPECT_THAT(io::read_text(folder / "runs.csv"), HasSubstr(",size 5 sigma 2,512,512,0,"));
  EXPECT_THAT(io::read_text(folder / "ladder.csv"), HasSubstr("\nblur,cpu-simd,size 5 sigma 2,512,512,1,"));
}

TEST_F(SessionTest, TheBundledBenchmarkHasEveryVariantOfEveryOperation) {
  session_.apply(ui::Compare::bundled);
  settle();
  const BenchmarkReport report = present(scene().comparison.report);
  EXPECT_THAT(report.hardware.gpu, HasSubstr("H100"));
  for (const Operation* operation : operations()) {
    if (operation->auxiliary) continue;
    for (const Variant* variant : app::variants_of(*operation)) {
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

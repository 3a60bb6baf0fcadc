#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "io/workspace/model_file.h"
#include "tests/app/session_fixture.h"
#include "tests/support/models.h"
#include "ui/model/marking.h"

namespace ks::test {
namespace {

class LearningTest : public SessionTest {
 protected:
  void mark(const std::function<void(MarkedPicture&)>& edit) {
    ui::Controls controls = scene().controls;
    ui::edit_marks(scene(), controls.document, edit);
    session_.apply(ui::SetControls{controls});
  }
  void paint(int label, Point from) {
    mark([&](MarkedPicture& marks) { marks.strokes.push_back({label, 2, {from, from + Point{30, 40}}}); });
  }
  ModelRef model() const { return scene().controls.shown().model(); }

  void paint_two_classes(const std::filesystem::path& picture) {
    set("texture");
    open({picture});
    paint(1, {60, 60});
    paint(2, {400, 60});
    settle();
  }

  const std::filesystem::path mosaic_ = io::asset("samples/brick-and-grass.png");
};

TEST_F(LearningTest, StoppedTrainingLeavesNoModelUntilItIsAskedFor) {
  set("detect --features hog --window 16 --smallest 60");
  open({io::asset("samples/coins.png")});
  mark([](MarkedPicture& marks) { marks.objects.push_back({305, 16, 60, 56}); });
  EXPECT_TRUE(scene().training.progress);
  session_.apply(ui::Request::stop_training);
  settle();
  EXPECT_TRUE(scene().training.stopped);
  EXPECT_FALSE(model());
  session_.apply(ui::Request::train_again);
  settle();
  EXPECT_TRUE(model());
}

TEST_F(LearningTest, UndoTakesBackAStrokeWithItsModelAndTrainingIsNoStep) {
  paint_two_classes(mosaic_);
  const ModelRef two = model();
  paint(3, {60, 300});
  settle();
  EXPECT_EQ(present(model()->texture).classes.size(), 3U);
  session_.apply(ui::Edit::undo);
  settle();
  EXPECT_EQ(model(), two);
  session_.apply(ui::Edit::undo);
  settle();
  EXPECT_THAT(scene().training.problem, testing::HasSubstr("only one class"));
  session_.apply(ui::Edit::undo);
  settle();
  EXPECT_FALSE(model());
  EXPECT_EQ(scene().training.problem, "");
}

TEST_F(LearningTest, AClassThatIsRubbedOutLeavesNoModel) {
  paint_two_classes(mosaic_);
  paint(0, {400, 60});
  settle();
  EXPECT_FALSE(model());
}

TEST_F(LearningTest, ExamplesOnAnEarlierPictureStillCount) {
  paint_two_classes(mosaic_);
  open({camera_});
  EXPECT_TRUE(ui::marks_on(scene(), scene().controls.document).strokes.empty());
  paint(3, {10, 10});
  settle();
  EXPECT_EQ(present(model()->texture).classes.size(), 3U);
}

TEST_F(LearningTest, ASavedModelOutlivesThePictureThatItLearnedFrom) {
  std::filesystem::copy_file(mosaic_, folder_ / "taught.png");
  paint_two_classes(folder_ / "taught.png");
  open({camera_});
  const Examples examples = scene().controls.document.examples;
  const std::string learned = io::format_model(*model());
  session_.apply(ui::SaveWorkspace{folder_ / "work.kscope"});
  std::filesystem::remove(folder_ / "taught.png");
  open({folder_ / "work.kscope"});
  EXPECT_EQ(scene().controls.document.examples, examples);
  EXPECT_EQ(io::format_model(*model()), learned);
  EXPECT_FALSE(scene().saving.unsaved);

  paint(3, {10, 10});
  settle();
  EXPECT_THAT(scene().training.problem, testing::HasSubstr("taught.png"));
  EXPECT_EQ(io::format_model(*model()), learned);
}

TEST_F(LearningTest, AModelFromAFileReplacesTheExamplesAsOneStep) {
  paint_two_classes(mosaic_);
  std::ofstream(folder_ / "other.ksmodel") << io::format_model(*random_textures(9, 5));
  open({folder_ / "other.ksmodel"});
  EXPECT_EQ(present(model()->texture).classes.size(), 5U);
  EXPECT_TRUE(scene().controls.document.examples.empty());
  session_.apply(ui::Edit::undo);
  settle();
  EXPECT_EQ(present(model()->texture).classes.size(), 2U);
}

TEST_F(LearningTest, MarksThatAModelAndItsPictureReplaceComeBackWithUndo) {
  paint_two_classes(mosaic_);
  const Examples painted = scene().controls.document.examples;
  std::ofstream(folder_ / "other.ksmodel") << io::format_model(*random_textures(9, 5));
  open({camera_, folder_ / "other.ksmodel"});
  session_.apply(ui::Edit::undo);
  EXPECT_EQ(scene().controls.document.examples, painted);
}

TEST_F(LearningTest, ACaptureIsFinishedBeforeQuittingAndOpensNothingOnceTheCameraIsOff) {
  app::Session session(display_, 1, [] {}, {folder_ / "config", folder_ / "state"});
  const auto wait_for = [&](const std::function<bool()>& condition) {
    run_until([&] { return session.update(), condition(); });
  };
  session.apply(ui::TurnOnCamera{"lavfi:testsrc=size=64x48"});
  wait_for([&] { return session.scene().shown.has_value(); });
  for (const ui::Request request :
       {ui::Request::keep_last_seconds, ui::Request::turn_off_camera, ui::Request::quit})
    session.apply(request);
  EXPECT_FALSE(session.quit_requested());
  wait_for([&] { return session.quit_requested(); });
  EXPECT_FALSE(std::filesystem::is_empty(folder_ / "state/captures"));
  EXPECT_EQ(session.scene().opening, "");
}

TEST_F(LearningTest, ASlowChainSkipsToTheCamerasNewestFrameAndCountsTheRest) {
  open({heart_});
  set("blur --size 31", 7);
  ui::Controls controls = scene().controls;
  controls.variant = "cpu-serial";
  session_.apply(ui::SetControls{controls});
  session_.apply(ui::TurnOnCamera{"lavfi:testsrc=size=160x120:rate=200"});
  std::set<int> shown;
  run_until([&] {
    if (scene().camera && scene().shown && scene().shown->input.width == 160)
      shown.insert(scene().shown->frame);
    return shown.size() >= 3 && present(scene().camera).dropped > 0;
  });
  // The count begins at the first frame shown, which need not be the camera's first.
  const ui::CameraState camera = present(scene().camera);
  const auto given = camera.frame - *shown.begin() + 1;
  // One more frame may be on its way to the screen.
  EXPECT_THAT(given - camera.dropped - std::ssize(shown), testing::AnyOf(0, 1));

  session_.apply(ui::Request::turn_off_camera);
  settle();
  EXPECT_EQ(present(scene().file).path, heart_);
  EXPECT_EQ(present(scene().shown).frame, 7);
}

}  // namespace
}  // namespace ks::test

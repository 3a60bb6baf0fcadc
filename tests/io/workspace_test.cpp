#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>

#include "core/base/error.h"
#include "io/file/text_file.h"
#include "io/workspace/assets.h"
#include "io/workspace/lesson_file.h"
#include "io/workspace/recovery_file.h"
#include "io/workspace/workspace_file.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

std::filesystem::path from_root(const std::string& path) {
  return (on_windows ? "C:/" : "/") + path;
}

using testing::HasSubstr;

const std::string& first_format() {
  static const std::string text = io::read_text("tests/data/format-1.kscope");
  return text;
}

std::string refusal(const std::string& more) {
  return error_of([&] {
    io::parse_workspace(R"({"format_version": 1, "input": "a.png", )" + more + "}", from_root(""),
                        operations());
  });
}

TEST(Workspace, TheFirstFormatOpensWhole) {
  const Workspace expected{
      .input = from_root("assets/samples/heart.avi"),
      .document =
          {.chain = {{parameters_from("blur --size 5 --sigma 0.8")},
                     {parameters_from("equalize --mode clahe --clip 3 --tiles 4"), false},
                     {parameters_from(
                         "track --method classic --template 20 --search 30 --max-move 12 --alpha 0.5")}},
           .convert_to_grey = true,
           .reading = {Levels{5, 250}, Crop{100, 200, {450, 400}}},
           .reference = {{{parameters_from("track")}}},
           .contours = {{"endo",
                         true,
                         {{321.5, 194}, {221, 294.25}, {121, 194}, {221, 94}},
                         2,
                         {{1, 6, {222, 280.5}}}},
                        {"=valve, \"é\"", false, {{50, 200}}}},
           .rings = WallRings{{{221, 194}, 100}, {{221, 195}, 150}},
           .range = FrameRange{0, 9},
           .measuring = {0.25, 50, 30, true, BeatMarks{{0, 9}, {5}}}},
      .view = {{false, 3, {200.5, 100}},
               Layout::wipe,
               0.25F,
               4,
               ColourMap::viridis,
               true,
               InputView::direction,
               "clip",
               true,
               true,
               2,
               UINT32_MAX,
               {Region{{1, 2}, {3, 4}}, Region{{5, 6}, {7, 8}}},
               {true, true, true},
               true,
               SidePanel::inspector,
               Point{7, 8},
               PointId{0, 1},
               std::nullopt,
               PlotTab::wall,
               true,
               true},
      .variant = "cpu-serial",
      .cuda_block = {32, 4},
      .frame = 6,
      .edited_stage = 1,
      .viewed_stage = 0,
      .tracker_version = 1};
  EXPECT_TRUE(io::parse_workspace(first_format(), from_root("tests/data"), operations()) == expected);
  EXPECT_TRUE(io::parse_workspace(io::format_workspace(expected, from_root("other/place")),
                                  from_root("other/place"), operations()) == expected);
}

TEST(Workspace, TheViewTheSecondViewAndTheMModeLineSurvive) {
  Workspace workspace{.input = from_root("a.avi"),
                      .document = {.chain = {{parameters_from("track --scale 1.5")}}}};
  workspace.document.measuring.view = HeartView::a3c;
  workspace.document.measuring.second_view = {
      "b.kscope", {80.5, {1, 2, 3}}, {60, {0.1}}, true, Quality::fair};
  workspace.view.m_mode_line = Line{{{1, 2}, {3.5, 4}}};
  workspace.view.plot_tab = PlotTab::m_mode;
  EXPECT_TRUE(io::parse_workspace(io::format_workspace(workspace, from_root("")), from_root(""),
                                  operations()) == workspace);
}

TEST(Workspace, EveryOperationsDefaultsAndAnyNameSurvive) {
  for (const OperationRef& operation : operations().all()) {
    const Workspace workspace{.input = from_root("caf\xE9/\"a\"\n.png"),
                              .document = {.chain = {{Parameters(operation)}}}};
    EXPECT_TRUE(io::parse_workspace(io::format_workspace(workspace, from_root("b")), from_root("b"),
                                    operations()) == workspace)
        << operation->name;
  }
}

TEST(Workspace, ARefusalSaysWhereAndWhy) {
  EXPECT_THAT(refusal(R"("chain": [{"op": "blur", "parameters": {"size": 4}}])"),
              HasSubstr("chain[0] is wrong: size must be an odd"));
  EXPECT_THAT(refusal(R"("chain": [{"op": "blur", "parameters": {"size": true}}])"),
              HasSubstr("size must be a number, or text"));
  EXPECT_EQ(refusal(R"("chain": [{"op": "blur", "parameters": {"size": null}}])"), "");
  EXPECT_THAT(refusal(R"("chain": [{"op": "blur"}], "rival": {"file": 5})"),
              HasSubstr("rival.file must be text"));
  EXPECT_THAT(refusal(R"("chain": [{"op": "sharpen"}])"), HasSubstr("no operation 'sharpen'"));
  EXPECT_THAT(refusal(R"("chain": [{"op": "blur"}], "view": {"gird": true})"),
              HasSubstr("view has \"gird\""));
  EXPECT_THAT(refusal(R"("chain": [{"op": "blur", "enabled": false}])"),
              HasSubstr("must have a stage that is enabled"));
  EXPECT_THAT(refusal("\n\n\"chain\" []"), HasSubstr("line 3: this is not JSON"));
  EXPECT_THAT(refusal("\"chain\": " + std::string(100'000, '[')), HasSubstr("nested deeper"));
  EXPECT_THAT(refusal(std::string(17 << 20, ' ')), HasSubstr("limit of 16 MB"));
  EXPECT_THAT(error_of([] {
                io::parse_workspace(R"({"format_version": 3, "new": 1})", from_root(""), operations());
              }),
              HasSubstr("a newer KernelScope saved it"));
}

// One value of the file at a time becomes another, or goes.
std::string mutated(const std::string& text, std::mt19937& random) {
  static const nlohmann::json others = nlohmann::json::parse(
      R"([null, true, -1, 0, 1, 3, 0.5, 1e9, 1e300, "", "blur", "3x3", [], [1, 2], {}])");
  nlohmann::json flat = nlohmann::json::parse(text).flatten();
  std::next(flat.begin(), static_cast<std::ptrdiff_t>(random() % flat.size())).value() = "here";
  std::string changed = flat.unflatten().dump();
  return changed.replace(changed.find("\"here\""), 6, others[random() % others.size()].dump());
}

TEST(Workspace, WhateverOpensIsSavedAndOpensAsTheSame) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases on every run
  int opened = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string text = mutated(first_format(), random);
    std::optional<Workspace> workspace;
    try {
      workspace = io::parse_workspace(text, from_root("a/b"), operations());
    } catch (const Error&) {
      continue;
    }
    ++opened;
    ASSERT_TRUE(io::parse_workspace(io::format_workspace(*workspace, from_root("a/b")), from_root("a/b"),
                                    operations()) == *workspace)
        << text;
  }
  EXPECT_GT(opened, 100);
  EXPECT_LT(opened, 900);
}

TEST(Lesson, TheBundledOnesNameFilesThatExistAndAnyChangeOpensOrIsRefused) {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): the same cases on every run
  for (const io::Bundled& bundled : io::bundled_lessons()) {
    const Lesson lesson = io::read_lesson(io::asset(bundled.file), operations());
    EXPECT_EQ(lesson.title, bundled.title);
    for (const LessonStep& step : lesson.steps)
      EXPECT_TRUE(std::filesystem::exists(io::input_of(step.setup))) << step.title;
    for (int trial = 0; trial < 100; ++trial) {
      try {
        EXPECT_EQ(io::parse_lesson(mutated(io::read_text(io::asset(bundled.file)), random),
                                   io::asset("lessons"), operations())
                      .steps.size(),
                  lesson.steps.size());
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::Not(HasSubstr("json.exception")));
      }
    }
  }
}

TEST(RecoveryFile, IsOfferedOnlyOnceItsOwnerIsGone) {
  const TemporaryFolder folder;
  std::optional<io::RecoveryFile> own = io::RecoveryFile::make(folder / "state");
  io::write_workspace(own->path(),
                      {.input = "a.png", .document = {.chain = {{Parameters(operations().find("blur"))}}}},
                      operations());
  EXPECT_FALSE(io::RecoveryFile::adopt_orphan(folder / "state"));
  own.reset();
  own = io::RecoveryFile::adopt_orphan(folder / "state");
  ASSERT_TRUE(own);
  EXPECT_FALSE(io::RecoveryFile::adopt_orphan(folder / "state"));
}

}  // namespace
}  // namespace ks::test

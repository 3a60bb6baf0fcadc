#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <fstream>

#include "engine/run/variants.h"
#include "io/learning/boxes_file.h"
#include "io/workspace/assets.h"
#include "io/workspace/lesson_file.h"
#include "tests/support/support.h"
#include "ui/lessons/rich_text.h"

namespace ks::test {
namespace {

using ui::TextBlock;

Lesson lesson_with(int format, nlohmann::json step) {
  step.merge_patch({{"title", "Step"}, {"sample", "text.png"}, {"chain", {{{"op", "blur"}}}}});
  const nlohmann::json file{{"format_version", format}, {"title", "Lesson"}, {"steps", {step}}};
  return io::parse_lesson(file.dump(), {}, engine::built_in_registry());
}

TEST(LessonText, HasBoldCodeAndLists) {
  EXPECT_EQ(ui::parse_markdown("A **wide**\n`a*b` <i>\n\n- x\n- z ≈ 1"),
            (std::vector<TextBlock>{{0, "", {{"A "}, {"wide", true}, {" "}, {"a*b", false, true}, {" <i>"}}},
                                    {1, "•", {{"x"}}},
                                    {1, "•", {{"z ≈ 1"}}}}));
  EXPECT_EQ(ui::parse_markdown("3. a\n   - b\n4. c\n```\nint x;\n  y\n```"),
            (std::vector<TextBlock>{{1, "3.", {{"a"}}},
                                    {2, "•", {{"b"}}},
                                    {1, "4.", {{"c"}}},
                                    {0, "", {{"int x;", false, true}}},
                                    {0, "", {{"  y", false, true}}}}));
}

TEST(LessonText, KeepsTheStarsAndUnderscoresOfCode) {
  const std::string line = "2*3*4 in __global__ void _a_";
  EXPECT_EQ(ui::parse_markdown(line), (std::vector<TextBlock>{{0, "", {{line}}}}));
}

TEST(LessonText, MeansTheSameWhereverTheEditorBreaksItsLines) {
  const std::string text =
      "# A long heading here\nTake a - b + c and 1. then **two bold words** or `x = y and z`.  \nNew line\n\n"
      "- an item that goes on\n12. and one more of them\n```\nint long_name = other thing;\n```\nThe very "
      "end";
  for (std::size_t width = 1; width < 40; ++width) {
    const std::string broken =
        ui::with_soft_breaks(text, [&](std::string_view line) { return line.size() <= width; });
    EXPECT_NE(broken, text);
    EXPECT_EQ(ui::parse_markdown(broken), ui::parse_markdown(text)) << broken;
  }
}

TEST(LessonText, OfFormat1StaysPlain) {
  const std::vector<std::string> lines{"a*b*c and __shared__ `x` [1](2) <b> &amp; \\*",
                                       "- minus",
                                       "12. twelve",
                                       "# hash",
                                       "===",
                                       "> more",
                                       "2 * 3 ~~4~~ C:\\"};
  std::string text;
  std::vector<TextBlock> plain;
  for (const std::string& line : lines) {
    text += (text.empty() ? "" : "\n") + line;
    plain.push_back({0, "", {{line}}});
  }
  EXPECT_EQ(ui::parse_markdown(lesson_with(1, {{"text", text}}).steps[0].text), plain);
  EXPECT_EQ(ui::parse_markdown(lesson_with(1, {{"text", "a\n\n  b"}}).steps[0].text),
            (std::vector<TextBlock>{{0, "", {{"a"}}}, {0, "", {{"\u00A0"}}}, {0, "", {{"\u00A0\u00A0b"}}}}));
}

TEST(LessonQuestion, TakesANumberWithinItsToleranceAndAWordInAnyCase) {
  const LessonQuestion number{.answer = "0.3", .tolerance = 0.1};
  for (const char* right : {"0.3", " 0,4 ", "0.2", "3e-1"})
    EXPECT_TRUE(number.is_answered_by(right)) << right;
  for (const char* wrong : {"0.41", "", "nan", "three"}) EXPECT_FALSE(number.is_answered_by(wrong)) << wrong;
  EXPECT_TRUE(LessonQuestion{.answer = "Halo"}.is_answered_by(" halo"));
  EXPECT_FALSE((LessonQuestion{.choices = {"a", "A"}, .answer = "A"}.is_answered_by("a")));
  EXPECT_THAT(
      [] {
        lesson_with(2, {{"text", ""}, {"question", {{"text", "?"}, {"choices", {"a"}}, {"answer", "b"}}}});
      },
      testing::ThrowsMessage<Error>(testing::HasSubstr("must be one of the choices")));
}

TEST(LessonWriter, MakesEachBundledLessonAFolderThatNeedsNothingElse) {
  const Registry& operations = engine::built_in_registry();
  for (const io::Bundled& bundled : io::bundled_lessons()) {
    SCOPED_TRACE(bundled.file);
    const TemporaryFolder folder;
    const Lesson lesson = io::read_lesson(io::asset(bundled.file), operations);
    io::LessonWriter writer(folder / "made/lesson.kslesson");
    writer.write(lesson, operations);
    const auto count = [&] {
      return std::distance(std::filesystem::recursive_directory_iterator(folder / ""), {});
    };
    const auto files = count();
    writer.write(lesson, operations);
    EXPECT_EQ(count(), files) << "a file was copied twice";

    std::filesystem::rename(folder / "made", folder / "moved");
    const Lesson moved = io::read_lesson(folder / "moved/lesson.kslesson", operations);
    ASSERT_EQ(moved.steps.size(), lesson.steps.size());
    for (std::size_t i = 0; i < moved.steps.size(); ++i) {
      const LessonStep& was = lesson.steps[i];
      const LessonStep& now = moved.steps[i];
      EXPECT_EQ(
          std::tie(now.title, now.text, now.points_at, now.question, now.plays, now.compares, now.setup.view),
          std::tie(was.title, was.text, was.points_at, was.question, was.plays, was.compares,
                   was.setup.view));
      EXPECT_EQ(describe(now.setup.document.chain), describe(was.setup.document.chain));
      const std::filesystem::path& boxes = now.setup.document.known_boxes;
      for (const std::filesystem::path& file : {now.points, now.setup.input, now.setup.folder, boxes,
                                                boxes.empty() ? boxes : io::read_boxes(boxes).front().file}) {
        if (file.empty()) continue;
        EXPECT_TRUE(std::filesystem::exists(file)) << file;
        EXPECT_THAT(file.generic_string(), testing::HasSubstr("/moved/files/"));
      }
    }
  }
}

TEST(LessonWriter, KeepsTwoFilesOfOneNameApartAndLeavesUnshownOnesOut) {
  const TemporaryFolder folder;
  Lesson lesson = lesson_with(2, {{"text", ""}});
  lesson.steps.resize(2, lesson.steps[0]);
  for (const int i : {0, 1}) {
    Workspace& setup = lesson.steps[i].setup;
    setup.folder = folder / std::to_string(i);
    std::filesystem::create_directory(setup.folder);
    io::set_input(setup, setup.folder / "scan.png");
    std::ofstream(setup.input) << i;
    std::ofstream(setup.folder / "private.png") << i;
    setup.document.examples = {{setup.folder / "private.png"}};
  }
  io::LessonWriter(folder / "made/lesson.kslesson").write(lesson, engine::built_in_registry());
  const Lesson saved = io::read_lesson(folder / "made/lesson.kslesson", engine::built_in_registry());
  for (const int i : {0, 1}) EXPECT_EQ(std::ifstream(saved.steps[i].setup.input).get(), '0' + i);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "made/files"), {}), 2);
}

TEST(LessonWriter, CopiesATableFromACopiedFolderAndKeepsAFileThatWasTyped) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "frames");
  std::filesystem::copy(io::asset("samples/text.png"), folder / "frames");
  std::ofstream(folder / "frames/points.csv") << "x,y\n1,2\n";
  std::ofstream(folder / "typed.kslesson") << "// A note";
  Lesson lesson = lesson_with(2, {{"text", ""}});
  io::set_input(lesson.steps[0].setup, folder / "frames");
  lesson.steps[0].setup.document.reference.file = folder / "frames/points.csv";
  const Lesson saved =
      io::LessonWriter(folder / "made/lesson.kslesson").write(lesson, engine::built_in_registry());
  EXPECT_TRUE(std::filesystem::exists(saved.steps[0].setup.document.reference.file));

  io::LessonWriter writer(folder / "typed.kslesson");
  for (int time = 0; time < 2; ++time) writer.write(lesson, engine::built_in_registry());
  EXPECT_EQ(std::filesystem::file_size(folder / "typed.kslesson.bak"), 9);
}

}  // namespace
}  // namespace ks::test

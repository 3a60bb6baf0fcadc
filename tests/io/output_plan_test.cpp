#include "io/file/output_plan.h"

#include <gmock/gmock.h>

#include <fstream>

#include "io/file/text_file.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

TEST(OutputPlan, RefusesAnotherNameOfAnInputOrAnOutput) {
  const TemporaryFolder folder;
  std::ofstream(folder / "in") << "input";
  std::filesystem::create_hard_link(folder / "in", folder / "hard");
  const std::filesystem::path alias = folder / (on_windows ? "NEW" : "soft");
  if (!on_windows) std::filesystem::create_symlink("new", alias);
  EXPECT_THAT(error_of([&] { io::OutputPlan({folder / "hard"}, {folder / "in"}); }),
              HasSubstr("replace the input"));
  EXPECT_THAT(error_of([&] { io::OutputPlan({folder / "new", alias}); }), HasSubstr("two outputs"));
  EXPECT_EQ(error_of([&] { io::OutputPlan({null_device, null_device, "", ""}, {folder / "in"}); }), "");
}

TEST(OutputPlan, PutsTheOlderFilesBackIfTheLastCannotTakeItsPlace) {
  const TemporaryFolder folder;
  std::ofstream(folder / "old") << "before";
  {
    const std::vector outputs{folder / "old", folder / "made/new", folder / "last"};
    io::OutputPlan plan(outputs);
    for (const std::filesystem::path& output : outputs) plan.open_next(output).write("after");
    std::filesystem::create_directory(folder / "last");
    EXPECT_THAT(error_of([&] { plan.commit(); }), HasSubstr("last: cannot be written"));
  }
  EXPECT_EQ(io::read_text(folder / "old"), "before");
  EXPECT_EQ(folder.file_count(), 2);
}

}  // namespace
}  // namespace ks::test

#include "io/file/output_file.h"

#include <gmock/gmock.h>

#include <fstream>

#include "io/file/text_file.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, LeavesTheOlderFileAndNothingElseUntilItIsCommitted) {
  const TemporaryFolder folder;
  std::ofstream(folder / "out") << "older";
  io::OutputFile(folder / "out").write("abandoned");
  EXPECT_EQ(io::read_text(folder / "out"), "older");
  EXPECT_EQ(folder.file_count(), 1);

  io::OutputFile file(folder / "out");
  file.write("newer");
  file.commit();
  EXPECT_EQ(io::read_text(folder / "out"), "newer");
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(OutputFile, KeepsALinkAndThePermissionsOfTheOlderFile) {
  if (on_windows) GTEST_SKIP() << "this needs symbolic links";
  const TemporaryFolder folder;
  constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  std::ofstream(folder / "real") << "older";
  fs::permissions(folder / "real", private_file);
  fs::create_symlink("real", folder / "link");
  io::OutputFile file(folder / "link");
  file.write("newer");
  file.commit();
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(io::read_text(folder / "real"), "newer");
  EXPECT_EQ(fs::status(folder / "real").permissions(), private_file);
}

TEST(OutputFile, FollowsALinkToAFileThatIsNotThereYet) {
  if (on_windows) GTEST_SKIP() << "this needs symbolic links";
  const TemporaryFolder folder;
  fs::create_symlink("real", folder / "link");
  io::OutputFile file(folder / "link");
  file.write("new");
  file.commit();
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(io::read_text(folder / "real"), "new");
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(error_of([&] { io::OutputFile{folder / "loop"}; }), testing::HasSubstr("in a circle"));
}

TEST(OutputFile, ReportsAFullDisk) {
  if (on_windows) GTEST_SKIP() << "this needs /dev/full";
  io::OutputFile file("/dev/full");
  file.write("anything");
  EXPECT_THAT(error_of([&] { file.commit(); }), testing::HasSubstr("No space left"));
}

}  // namespace
}  // namespace ks::test

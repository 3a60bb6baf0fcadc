#include <gmock/gmock.h>

#include <fstream>

#include "io/file/image_folder.h"
#include "io/source/adjusted_source.h"
#include "io/source/nearby_frames.h"
#include "io/source/open_source.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

TEST(SourceOptions, ChangeWithoutTheFileAndKeepTheOriginalValues) {
  const TemporaryFolder folder;
  std::ofstream(folder / "a") << "P2 3 2 4095  100 200 300  400 500 1120";
  BufferPool pool;
  const auto cropped = io::open_source(folder / "a", {.crop = Crop{1, 1, {2, 1}}});
  std::filesystem::remove(folder / "a");
  EXPECT_EQ(cropped->info().size, (Size{2, 1}));
  EXPECT_EQ(cropped->info().uncropped_size, (Size{3, 2}));
  EXPECT_EQ(cropped->info().window, (Levels{100, 1120}));
  EXPECT_EQ(cropped->clone()->read_original(0).view<const float>()(0, 0), 500);
  EXPECT_EQ(cropped->read(0, Colour::as_stored, pool).pixels()(0, 0), 100);

  const auto whole = io::with_options(*cropped, {.levels = Levels{0, 510}});
  EXPECT_EQ(whole->info().size, (Size{3, 2}));
  EXPECT_EQ(whole->info().range, (Levels{100, 1120}));
  EXPECT_EQ(whole->read(0, Colour::as_stored, pool).pixels()(1, 1), 250);
  EXPECT_THAT(error_of([&] { io::with_options(*whole, {.levels = Levels{5, 5}}); }),
              testing::HasSubstr("must be less"));
}

TEST(SourceOptions, An8BitPictureHasNoOtherValues) {
  EXPECT_FALSE(io::still_source(flat_picture({2, 2}, 7), "flat")->read_original(0));
}

TEST(ImageFolder, ListsInNaturalOrder) {
  const TemporaryFolder folder;
  std::vector<std::filesystem::path> expected;
  for (const char* name :
       {"02.png", "2.png", "10.png", "99999999999999999999999.png", "a1-9.jpg", "A1-10.jpg", "b"}) {
    std::ofstream(expected.emplace_back(folder / name)) << "P2 1 1 1 0";
  }
  std::ofstream(folder / "notes") << "P2 is the second patient";
  std::filesystem::create_directory(folder / "3.png");
  EXPECT_EQ(io::images_in(expected.front().parent_path()), expected);
}

TEST(NearbyFrames, DropsTheFrameFarthestFromThePlayhead) {
  io::NearbyFrames<int> cache;
  for (const int frame : {10, 11, 12, 13, 9})
    cache.keep(frame, frame, io::NearbyFrames<int>::max_bytes / 3, frame);
  for (int frame = 9; frame <= 13; ++frame)
    EXPECT_EQ(cache.contains(frame), frame == 9 || frame == 11 || frame == 12);
}

}  // namespace
}  // namespace ks::test

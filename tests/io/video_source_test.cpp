#include "io/source/open_source.h"
#include "io/workspace/assets.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

// The Python tests hold the frames themselves against another decoder.
void expect_frames_do_not_depend_on_the_way_there(const std::filesystem::path& path) {
  BufferPool pool;
  const std::unique_ptr<FrameSource> in_order = io::open_source(path);
  const int last = in_order->info().frames - 1;
  std::vector<Buffer> frames;
  for (int frame = 0; frame <= last; ++frame)
    frames.push_back(in_order->read(frame, Colour::grey_preferred, pool));

  const auto visit = [&](const std::vector<int>& route) {
    const std::unique_ptr<FrameSource> source = in_order->clone();
    for (const int frame : route) {
      EXPECT_TRUE(same_values(source->read(frame, Colour::grey_preferred, pool), frames[frame]))
          << "frame " << frame;
    }
  };
  visit({last, last / 2, last / 3, 1, 0, last - 1});
  visit({0, last / 3, last / 3 + 1, last, last / 2, 2});
  std::vector<int> backwards;
  for (int frame = last; frame >= 0; --frame) backwards.push_back(frame);
  visit(backwards);
}

TEST(VideoSource, TheSampleSeeksExactly) {
  expect_frames_do_not_depend_on_the_way_there(io::asset("samples/heart.avi"));
}

TEST(VideoSource, ClipsWithReorderedFramesSeekExactly) {
  for (const char* name : {"echo/apical.mp4", "formats/avi/xvid_video02.avi"}) {
    if (!std::filesystem::exists(shared_file(name))) GTEST_SKIP() << "the test data has no " << name;
    expect_frames_do_not_depend_on_the_way_there(shared_file(name));
  }
}

}  // namespace
}  // namespace ks::test

#include <cmath>

#include "io/pictures/readers.h"
#include "tests/fuzz/fuzz.h"

// Every reader of picture files, chosen by the content as for a user's file.
void ks::test::fuzz(std::string_view bytes) {
  const platform::Stream scratch = platform::open_scratch_file();
  require(std::fwrite(bytes.data(), 1, bytes.size(), scratch.get()) == bytes.size() &&
              std::fflush(scratch.get()) == 0,
          "the input is written");
  const std::filesystem::path path = "/proc/self/fd/" + std::to_string(fileno(scratch.get()));
  const auto file = io::open_shared(path);
  if (io::is_read_by_ffmpeg(io::format_of(*file, path))) return;  // FFmpeg is fuzzed by its makers
  const io::Pictures pictures = io::read_pictures(path, file, {}, {});
  const SourceInfo& info = pictures.info;
  require(info.frames > 0 && (info.channels == 1 || info.channels == 3), "a file has frames, grey or RGB");
  require(std::isfinite(info.pixel_aspect + info.millimetres_per_pixel + info.frames_per_second),
          "its calibration is finite");
  if (std::int64_t{info.size.width} * info.size.height > 1'000'000) return;
  for (const int frame : {0, info.frames - 1}) {
    const Shape shape = pictures.decode(frame, {}).picture.shape();
    require(shape.size() == info.size && shape.channels <= info.channels &&
                (shape.type == ValueType::f32) == info.deep,
            "a frame is as its file's info says");
  }
}

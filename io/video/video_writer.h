#pragma once

#include <memory>

#include "core/image/buffer.h"
#include "io/file/output_file.h"

namespace ks::io {

bool is_video_name(const std::filesystem::path& path);

// Writes a clip, by the file's extension: .avi without loss (FFV1), and .mp4 for any player (H.264, or MPEG-4
// where FFmpeg lacks that encoder). Errors name the file.
class VideoWriter {
 public:
  // A rate of 0 means 25 frames a second. `pixel_aspect` is a pixel's height over its width.
  VideoWriter(OutputFile& file, double frames_per_second, double pixel_aspect);
  ~VideoWriter();

  // Appends a frame: 8-bit grey or RGB on the host, of the same shape as the others. In .mp4, an odd side
  // grows by a copy of its last pixel.
  void write(const Buffer& picture);
  // Ends the clip, which must have at least one frame. The file is then ready to commit.
  void finish();

 private:
  class Encoding;

  OutputFile& file_;
  double frames_per_second_;
  double pixel_aspect_;
  std::unique_ptr<Encoding> encoding_;
};

}  // namespace ks::io

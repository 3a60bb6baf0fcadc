#pragma once

#include <string>
#include <vector>

#include "core/buffer_pool.h"

namespace ks {

struct SourceInfo {
  Size size;
  int channels = 1;  // 1 or 3
  int frames = 1;
  double frames_per_second = 0;  // 0 for a still picture
  std::string format;
  std::vector<std::string> warnings;
  double pixel_aspect = 1;           // a pixel's height over its width
  double millimetres_per_pixel = 0;  // a pixel's width; 0 if the file does not say
};

enum class Colour : std::uint8_t { as_stored, grey_preferred };

// A picture or a clip. One thread may use it at a time.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  virtual const SourceInfo& info() const = 0;
  // 8-bit grey or RGB on the host, which the caller must not change. With `grey_preferred`, a source that
  // stores its own grey (video's luma) gives that; RGB is still the caller's to convert.
  virtual Buffer read(int frame, Colour colour, BufferPool& pool) = 0;
  // The same frames, for another thread.
  virtual std::unique_ptr<FrameSource> clone() const = 0;
};

}  // namespace ks

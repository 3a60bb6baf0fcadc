#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/image/buffer_pool.h"

namespace ks {

// A span of a file's own values.
struct Levels {
  double low = 0;
  double high = 255;

  bool operator==(const Levels&) const = default;
};

// A rectangle of the upright picture.
struct Crop {
  int x = 0;
  int y = 0;
  Size size;

  bool operator==(const Crop&) const = default;
};

// Which clip of a file that holds several. Both count from 0, and the first is taken where none is given.
struct Selection {
  std::optional<int> series{};
  std::optional<int> channel{};
  // A TIFF's pages and a folder's DICOM files as they come, which is how a workspace of format 1 counts its
  // frames.
  bool stored_order = false;

  bool operator==(const Selection&) const = default;
};

// How the user wants a file read.
struct SourceOptions {
  std::optional<Levels> levels{};  // the values that become 0 and 255
  std::optional<Crop> crop{};
  Selection selection{};

  bool operator==(const SourceOptions&) const = default;
};

struct SourceInfo {
  Size size{};
  int channels = 1;  // 1 or 3
  int frames = 1;
  double frames_per_second = 0;  // the mean; 0 for a still picture, or if the file does not say
  std::string format{};
  std::vector<std::string> warnings{};
  double pixel_aspect = 1;           // a pixel's height over its width
  double millimetres_per_pixel = 0;  // a pixel's width; 0 if the file does not say
  Size uncropped_size{};
  Crop crop{};  // the part of the uncropped picture that is read; all 0 without a crop
  std::vector<double> frame_seconds{};  // when each frame is shown; empty if the rate is steady

  bool deep = false;              // the file's values do not fit 8 bits
  bool inverted = false;          // the file is deep, and the low end of the window is white
  Levels range{};                 // if deep, the least and the greatest value of the whole clip
  Levels window{};                // the values that become 0 and 255
  bool range_is_partial = false;  // the range is only the first frame's: see io::with_whole_range
  bool window_is_given = false;   // by the file or the user, and not by the range
  // A value's brightness from 0 to 1, where the file asks for a curve in place of the straight window.
  std::function<double(double)> tone_curve{};

  // The names of the file's series and of the shown series' channels. There may be none if there is no
  // choice.
  std::vector<std::string> series_names{};
  std::vector<std::string> channel_names{};

  // The time from the first frame to `frame`. Nothing if the file gives no times.
  std::optional<double> seconds_at(int frame) const {
    if (frame < std::ssize(frame_seconds)) return frame_seconds[frame] - frame_seconds.front();
    return frames_per_second > 0 ? std::optional(frame / frames_per_second) : std::nullopt;
  }
};

enum class Colour : std::uint8_t { as_stored, grey_preferred };

// A picture or a clip. One thread may use it at a time.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  virtual const SourceInfo& info() const = 0;
  // Returns a frame as 8-bit grey or RGB on the host, which the caller must not change. With
  // `grey_preferred`, a source that stores its own grey (video's luma) gives that; RGB is still the caller's
  // to convert.
  virtual Buffer read(int frame, Colour colour, BufferPool& pool) = 0;
  // The file's own values as f32 on the host, with the size and channels of the info. Empty unless the source
  // is deep.
  virtual Buffer read_original(int /*frame*/) { return {}; }
  // From now on, a read that could take long throws Cancelled once `stop` asks.
  virtual void stop_on(const std::stop_token& /*stop*/) {}
  // Another reader of the same frames, for use on another thread.
  virtual std::unique_ptr<FrameSource> clone() const = 0;
};

}  // namespace ks

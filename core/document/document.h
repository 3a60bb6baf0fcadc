#pragma once

#include <filesystem>

#include "core/op/parameters.h"
#include "core/tracking/measurements.h"

namespace ks {

inline constexpr int max_stages = 16;

struct Stage {
  Parameters parameters;
  bool enabled = true;

  bool gives_picture() const { return parameters.gives_picture(); }
  bool operator==(const Stage&) const = default;
};

using Chain = std::vector<Stage>;

// The stages up to `last` that are switched on.
Chain enabled_stages(const Chain& chain, std::size_t last = max_stages);
// "Blur size 5, HOG"
std::string describe(const Chain& chain);

// What the result is compared with: that of a pinned chain, or a file's. With neither, it is the input.
struct Reference {
  Chain chain{};
  std::filesystem::path file{};
  Point shift{};  // of the file's tracks, by crops since it was opened

  bool operator==(const Reference&) const = default;
};

// The user's work on one input: what undo steps through, and what a workspace keeps.
struct Document {
  Chain chain{};  // at least one stage is switched on
  bool convert_to_grey = false;
  SourceOptions reading{};
  Reference reference{};
  Contours contours{};
  std::optional<WallRings> rings{};   // while the contours are taken from these
  std::optional<FrameRange> range{};  // to track, if not the whole clip
  MeasureSettings measuring{};

  // The range within a clip of that length, widened to hold every key frame.
  FrameRange frames_to_track(int frames_in_clip) const;
  // Throws Error if a point or its frame is not in that clip.
  void check_fits(const SourceInfo& clip) const;
  // Points count from the crop's corner, and so move with it. Throws Error, and changes nothing, if one would
  // be cut off.
  void set_crop(const std::optional<Crop>& crop);
  // Without what belongs to one clip.
  void forget_clip();
  bool operator==(const Document&) const = default;
};

}  // namespace ks

#pragma once

#include <filesystem>

#include "core/learning/examples.h"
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
// The chain in words, such as "Blur size 5, HOG".
std::string describe(const Chain& chain);

// What the result is compared with: a pinned chain's result, or a file. With neither, the input is used.
struct Reference {
  Chain chain{};
  std::filesystem::path file{};
  Point shift{};  // how far crops have moved the file's tracks since it was opened

  bool operator==(const Reference&) const = default;
};

// A kernel as it has last been typed or read. Its operation follows once it compiles.
struct KernelDraft {
  KernelFile file;
  bool is_in_its_file = false;  // and so needs no saving

  bool operator==(const KernelDraft&) const = default;
};

// The user's work on one input: what undo steps through, and what a workspace keeps.
struct Document {
  Chain chain{};  // at least one stage is switched on
  bool convert_to_grey = false;
  SourceOptions reading{};
  Reference reference{};
  Contours contours{};
  std::optional<WallRings> rings{};   // set while the contours are generated from rings
  std::optional<FrameRange> range{};  // the frames to track, if not the whole clip
  MeasureSettings measuring{};
  std::map<std::string, KernelDraft> drafts{};  // by the names of their operations
  Examples examples{};                          // on this input and on earlier ones
  std::filesystem::path known_boxes{};          // the table that a detector is measured against

  // The latest text of a kernel's operation.
  const KernelFile& kernel_file(const Operation& operation) const;
  // `range`, limited to a clip of that length and widened to hold every key frame.
  FrameRange frames_to_track(int frames_in_clip) const;
  // Throws Error if a point or its frame is not in that clip.
  void check_fits(const SourceInfo& clip) const;
  // Sets the crop and shifts the points, whose coordinates count from its corner. Throws Error, and changes
  // nothing, if a point would be cut off.
  void set_crop(const std::optional<Crop>& crop);
  // Resets all that belongs to one clip. The chain, its drafts and examples, the grey setting and a pinned
  // reference chain stay.
  void forget_clip();
  bool operator==(const Document&) const = default;
};

}  // namespace ks

#pragma once

#include <limits>

#include "core/image/frame_source.h"
#include "core/tracking/beats.h"
#include "core/tracking/outline.h"

namespace ks {

struct MeasureSettings {
  double millimetres_per_pixel = 0;  // 0 uses the clip's own scale, if it has one
  double frames_per_second = 0;      // 0 uses the clip's own rate, if it has one
  double landmark_degrees = 0;       // clockwise from the top
  bool drift_correction = false;
  std::optional<BeatMarks> beats{};  // if set, replaces the beats found in the area curve

  bool operator==(const MeasureSettings&) const = default;
};

// What cannot be measured has this value.
inline constexpr double unmeasured = std::numeric_limits<double>::quiet_NaN();

// Lagrangian strains, relative to the beat's end-diastole.
struct Strains {
  double along = unmeasured;
  PerSegment segments{unmeasured, unmeasured, unmeasured, unmeasured, unmeasured, unmeasured};
  double radial = unmeasured;
};

struct FrameMeasures {
  int frame = 0;
  double seconds = unmeasured;
  double inner_area = unmeasured;
  double outer_area = unmeasured;
  double thickness = unmeasured;
  Strains strains{};
};

struct Beat {
  FrameRange frames;  // from its end-diastole
  int end_systole = 0;
  double fractional_area_change = unmeasured;
  Strains peaks{};
  double flagged_share = 0;
};

struct Measurements {
  std::vector<FrameMeasures> frames{};  // consecutive
  BeatMarks marks{};
  std::vector<Beat> beats{};
  std::optional<int> wall{};         // the contour along which strain is measured
  std::vector<PerSegment> shares{};  // of that contour's edges
  bool in_millimetres = false;
  bool drift_corrected = false;

  std::string_view unit() const { return in_millimetres ? "mm" : "px"; }
  // The measures of one frame; null outside the measured frames.
  const FrameMeasures* at(int frame) const;
};

// Measures the wall over the first run of frames in which every point is tracked.
Measurements measure_wall(const Tracks& tracks, const MeasureSettings& settings, const SourceInfo& clip);

}  // namespace ks

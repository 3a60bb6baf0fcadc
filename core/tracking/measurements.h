#pragma once

#include <limits>

#include "core/image/frame_source.h"
#include "core/tracking/beats.h"
#include "core/tracking/heart_views.h"
#include "core/tracking/volumes.h"

namespace ks {

// How far a beat's figures can be trusted, from best to worst. Only the robust tracker checks its points.
enum class Quality : std::uint8_t { good, unchecked, fair, poor };
inline constexpr std::array<std::string_view, 4> quality_names{"good", "unchecked", "fair", "poor"};

// One beat of another apical view of the same heart, for biplane volumes.
struct SecondView {
  std::string name;
  Discs diastole;
  Discs systole;
  bool in_millimetres = false;
  Quality quality = Quality::unchecked;

  bool operator==(const SecondView&) const = default;
};

struct MeasureSettings {
  double millimetres_per_pixel = 0;  // 0 uses the clip's own scale, if it has one
  double frames_per_second = 0;      // 0 uses the clip's own rate, if it has one
  double landmark_degrees = 0;       // clockwise from the top
  bool drift_correction = false;
  std::optional<BeatMarks> beats{};  // if set, replaces the beats found in the area curve
  HeartView view = HeartView::unnamed;
  std::optional<SecondView> second_view{};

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
  double strain_rate = unmeasured;  // of `strains.along`, in 1/s
  std::optional<Discs> discs{};     // of an open inner wall
  double volume = unmeasured;       // ml, from this plane alone
};

struct Beat {
  FrameRange frames;  // from its end-diastole, or from its end-systole if the clip holds only the filling
  int end_diastole = 0;
  int end_systole = 0;
  double fractional_area_change = unmeasured;
  Strains peaks{};
  Strains seconds_to_peaks{};               // from end-diastole
  double longitudinal_strain = unmeasured;  // GLS: the greatest shortening of an open wall
  double peak_strain_rate = unmeasured;     // the fastest shortening up to end-systole
  double ejection_fraction = unmeasured;
  double diastolic_volume = unmeasured;  // ml
  double systolic_volume = unmeasured;
  int planes = 0;            // from which those three come
  double axis_mismatch = 0;  // by what share the two planes' long axes differ at end-diastole
  double flagged_share = 0;
  Quality quality = Quality::unchecked;
};

struct Measurements {
  std::vector<FrameMeasures> frames{};  // consecutive
  BeatMarks marks{};
  std::vector<Beat> beats{};
  std::optional<int> wall{};         // the contour along which strain is measured
  std::vector<PerSegment> shares{};  // of that contour's edges
  SegmentNames segment_names{};
  bool wall_is_closed = false;
  bool in_millimetres = false;
  bool drift_corrected = false;

  std::string_view unit() const { return in_millimetres ? "mm" : "px"; }
  // The measures of one frame; null outside the measured frames.
  const FrameMeasures* at(int frame) const;
  // The first beat of the best quality; null if there is none.
  const Beat* best_beat() const;
  // The segment's name, or else its number from 1.
  std::string segment_title(int segment) const;
};

// Measures the wall over the first run of frames in which every point is tracked.
Measurements measure_wall(const Tracks& tracks, const MeasureSettings& settings, const SourceInfo& clip);

}  // namespace ks

#include "io/dicom/calibration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ks::io {
namespace {

// Reorders a pair of spacings, since DICOM gives the height first.
std::optional<std::pair<double, double>> width_and_height(const std::vector<double>& pair) {
  if (pair.size() != 2 || pair[0] <= 0 || pair[1] <= 0) return std::nullopt;
  return std::pair(pair[1], pair[0]);
}

// The pixel spacing of the regions that show a plane in centimetres. Other regions are Doppler spectra,
// M-mode or an ECG.
std::optional<std::pair<double, double>> ultrasound_spacing(SourceInfo& info, const DicomHeader& header) {
  constexpr int plane = 1;
  constexpr int centimetres = 3;
  std::optional<std::pair<double, double>> found;
  bool outside = false;
  for (const DicomElements& region : header.ultrasound_regions) {
    const auto spacing = width_and_height({10 * std::abs(region.real(DicomTag::region_step_y)),
                                           10 * std::abs(region.real(DicomTag::region_step_x))});
    if (!spacing || region.as_int(DicomTag::region_format) != plane ||
        region.as_int(DicomTag::region_unit_x) != centimetres ||
        region.as_int(DicomTag::region_unit_y) != centimetres) {
      continue;
    }
    if (found && std::max(std::abs(spacing->first / found->first - 1),
                          std::abs(spacing->second / found->second - 1)) > 0.01) {
      info.warnings.emplace_back(
          "its ultrasound regions differ in scale, so none is used; calibrate it yourself");
      return std::nullopt;
    }
    if (!found) found = spacing;
    outside |= region.as_int(DicomTag::region_right) > info.size.width ||
               region.as_int(DicomTag::region_bottom) > info.size.height;
  }
  if (outside)
    info.warnings.emplace_back(
        "its ultrasound region is larger than the picture, which may have been scaled; check the "
        "calibration");
  return found;
}

void set_spacing(SourceInfo& info, const DicomHeader& header) {
  auto spacing = ultrasound_spacing(info, header);
  const auto at_detector = width_and_height(header.elements.numbers(DicomTag::imager_spacing));
  if (!spacing) spacing = width_and_height(header.elements.numbers(DicomTag::spacing));
  // A projection's Pixel Spacing that only repeats the detector's has not been corrected for magnification.
  const bool uncorrected =
      spacing == at_detector && header.elements.text(DicomTag::spacing_calibration).empty();
  if (at_detector && (!spacing || uncorrected)) {
    info.pixel_aspect = at_detector->second / at_detector->first;
    info.warnings.push_back(
        fmt::format("its {:g} mm a pixel hold at the detector, where the patient is magnified, so they are "
                    "not used; calibrate it yourself",
                    at_detector->first));
    return;
  }
  if (spacing) {
    info.millimetres_per_pixel = spacing->first;
  } else {
    spacing = width_and_height(header.elements.numbers(DicomTag::aspect));
  }
  if (spacing) info.pixel_aspect = spacing->second / spacing->first;
}

// Whether the frame increment pointer, a list of tags, names that one.
bool is_timed_by(const DicomElements& elements, DicomTag tag) {
  const std::vector<std::uint16_t> halves = elements.words(DicomTag::frame_increment);
  for (std::size_t i = 0; i + 1 < halves.size(); i += 2) {
    if (static_cast<DicomTag>(std::uint32_t{halves[i]} << 16 | halves[i + 1]) == tag) return true;
  }
  return false;
}

void set_times(SourceInfo& info, const DicomElements& elements) {
  const double milliseconds = elements.number(DicomTag::frame_time, 0);
  // The milliseconds before each frame, the first of them 0.
  std::vector<double> steps = elements.numbers(DicomTag::frame_times);
  const bool is_steady = milliseconds > 0 && is_timed_by(elements, DicomTag::frame_time);
  if (std::ssize(steps) >= info.frames && !is_steady) {
    steps.resize(info.frames);
    steps.front() = 0;
    const auto [shortest, longest] = std::minmax_element(steps.begin() + 1, steps.end());
    if (*shortest > 0) {
      info.frames_per_second = 1000.0 * (info.frames - 1) / std::reduce(steps.begin(), steps.end());
      info.frame_seconds.clear();
      if (*shortest == *longest) return;
      double seconds = 0;
      for (const double step : steps) info.frame_seconds.push_back(seconds += step / 1000);
      return;
    }
  }
  if (stated_rate(elements) > 0) {
    info.frames_per_second = stated_rate(elements);
    info.frame_seconds.clear();
  }
}

}  // namespace

double stated_rate(const DicomElements& elements) {
  const double milliseconds = elements.number(DicomTag::frame_time, 0);
  if (milliseconds > 0) return 1000 / milliseconds;
  return std::max(elements.number(DicomTag::cine_rate, elements.number(DicomTag::display_rate, 0)), 0.0);
}

void calibrate(SourceInfo& info, const DicomHeader& header) {
  set_spacing(info, header);
  if (info.frames > 1) set_times(info, header.elements);
}

}  // namespace ks::io

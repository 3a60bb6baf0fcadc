#include "io/dicom/calibration.h"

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
  for (const DicomTag tag : {DicomTag::spacing, DicomTag::imager_spacing}) {
    if (!spacing) spacing = width_and_height(header.elements.numbers(tag));
  }
  if (spacing) {
    info.millimetres_per_pixel = spacing->first;
  } else {
    spacing = width_and_height(header.elements.numbers(DicomTag::aspect));
  }
  if (spacing) info.pixel_aspect = spacing->second / spacing->first;
}

void set_times(SourceInfo& info, const DicomElements& elements) {
  // The milliseconds before each frame, the first of them 0.
  std::vector<double> steps = elements.numbers(DicomTag::frame_times);
  if (std::ssize(steps) >= info.frames) {
    steps.resize(info.frames);
    steps.front() = 0;
    const auto [shortest, longest] = std::minmax_element(steps.begin() + 1, steps.end());
    if (*shortest > 0) {
      info.frames_per_second = 1000.0 * (info.frames - 1) / std::reduce(steps.begin(), steps.end());
      if (*shortest == *longest) return;
      double seconds = 0;
      for (const double step : steps) info.frame_seconds.push_back(seconds += step / 1000);
      return;
    }
  }
  const double milliseconds = elements.number(DicomTag::frame_time, 0);
  const double stated_rate = elements.number(DicomTag::cine_rate, elements.number(DicomTag::display_rate, 0));
  info.frames_per_second = milliseconds > 0 ? 1000 / milliseconds : std::max(stated_rate, 0.0);
}

}  // namespace

void calibrate(SourceInfo& info, const DicomHeader& header) {
  set_spacing(info, header);
  if (info.frames > 1) set_times(info, header.elements);
}

}  // namespace ks::io

#include "io/tracks/measurements_writer.h"

#include <fmt/format.h>

#include "io/formats/csv.h"

namespace ks::io {
namespace {

// Adding 0 turns -0 into 0.
std::string cell(double value, int decimals = 5) {
  const double scale = std::pow(10, decimals);
  return std::isfinite(value) ? fmt::format("{:.{}f}", std::round(value * scale) / scale + 0.0, decimals)
                              : "";
}

std::string cells(const Strains& strains) {
  std::string text = cell(strains.along);
  for (const double segment : strains.segments) text += ',' + cell(segment);
  return text + ',' + cell(strains.radial);
}

}  // namespace

void write_measurements_csv(OutputFile& file, const Measurements& measurements) {
  file.write(
      "frame,time_s,endo_area,epi_area,strain,strain_1,strain_2,strain_3,strain_4,strain_5,strain_6,"
      "radial_strain,thickness,unit,drift_corrected,strain_rate,volume\n");
  for (const FrameMeasures& row : measurements.frames) {
    file.write(fmt::format("{},{},{},{},{},{},{},{:d},{},{}\n", row.frame, cell(row.seconds, 6),
                           cell(row.inner_area, 4), cell(row.outer_area, 4), cells(row.strains),
                           cell(row.thickness, 4), measurements.unit(), measurements.drift_corrected,
                           cell(row.strain_rate), cell(row.volume, 3)));
  }
}

void write_beats_csv(OutputFile& file, const Measurements& measurements) {
  file.write(
      "beat,end_diastole,end_systole,fractional_area_change,peak_strain,peak_strain_1,peak_strain_2,"
      "peak_strain_3,peak_strain_4,peak_strain_5,peak_strain_6,peak_radial_strain,flagged_share,"
      "drift_corrected,ejection_fraction,end_diastolic_volume,end_systolic_volume,planes,quality,gls,"
      "peak_strain_rate,time_to_peak,time_to_peak_1,time_to_peak_2,time_to_peak_3,time_to_peak_4,"
      "time_to_peak_5,time_to_peak_6,time_to_radial_peak,segment_1,segment_2,segment_3,segment_4,segment_5,"
      "segment_6\n");
  for (std::size_t i = 0; i < measurements.beats.size(); ++i) {
    const Beat& beat = measurements.beats[i];
    file.write(fmt::format("{},{},{},{},{},{},{:d},", i, beat.end_diastole, beat.end_systole,
                           cell(beat.fractional_area_change), cells(beat.peaks), cell(beat.flagged_share),
                           measurements.drift_corrected));
    file.write(fmt::format("{},{},{},{},{},{},{},{},{}\n", cell(beat.ejection_fraction),
                           cell(beat.diastolic_volume, 3), cell(beat.systolic_volume, 3), beat.planes,
                           quality_names.at(static_cast<std::size_t>(beat.quality)),
                           cell(beat.longitudinal_strain), cell(beat.peak_strain_rate),
                           cells(beat.seconds_to_peaks), fmt::join(measurements.segment_names, ",")));
  }
}

void write_distances_csv(OutputFile& file, std::span<const FrameDistance> distances,
                         const Contours& contours) {
  file.write("frame,points,mean_px,largest_px,furthest_contour,furthest_point\n");
  for (const FrameDistance& row : distances) {
    file.write(fmt::format("{},{},{},{},{},{}\n", row.frame, row.points, cell(row.mean, 3),
                           cell(row.largest, 3), csv_text(contours.at(row.furthest.contour).name),
                           row.furthest.point));
  }
}

}  // namespace ks::io

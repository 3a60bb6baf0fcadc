#include "core/tracking/beat_summary.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

double flagged_share(std::span<const TrackedPoint> points) {
  return static_cast<double>(std::ranges::count_if(points, &TrackedPoint::flagged)) /
         static_cast<double>(points.size());
}

void find_peaks(Beat& beat, const Measurements& all) {
  for (int frame = beat.frames.first; frame <= beat.frames.last; ++frame) {
    const FrameMeasures& now = *all.at(frame);
    const double seconds =
        frame < beat.end_diastole ? unmeasured : now.seconds - all.at(beat.end_diastole)->seconds;
    const auto keep_peak = [&](double& peak, double& when, double value) {
      if (std::isnan(value) || std::abs(value) <= std::abs(peak)) return;
      peak = value;
      when = seconds;
    };
    keep_peak(beat.peaks.along, beat.seconds_to_peaks.along, now.strains.along);
    keep_peak(beat.peaks.radial, beat.seconds_to_peaks.radial, now.strains.radial);
    for (int i = 0; i < wall_segments; ++i)
      keep_peak(beat.peaks.segments[i], beat.seconds_to_peaks.segments[i], now.strains.segments[i]);
    if (!all.wall_is_closed)
      beat.longitudinal_strain = std::fmin(beat.longitudinal_strain, now.strains.along);
    if (FrameRange{beat.end_diastole, beat.end_systole}.contains(frame))
      beat.peak_strain_rate = std::fmin(beat.peak_strain_rate, now.strain_rate);
  }
}

void find_volumes(Beat& beat, const Measurements& all, const std::optional<SecondView>& second) {
  const std::optional<Discs>& diastole = all.at(beat.end_diastole)->discs;
  const std::optional<Discs>& systole = all.at(beat.end_systole)->discs;
  if (!diastole || !systole) return;
  SecondView other = second.value_or(SecondView{"", *diastole, *systole, all.in_millimetres, Quality::good});
  const bool calibrated = all.in_millimetres && other.in_millimetres;
  if (!calibrated) {  // the views' scales are then matched by the long axis, which they share
    const double factor = diastole->length / other.diastole.length;
    for (Discs* discs : {&other.diastole, &other.systole}) {
      discs->length *= factor;
      for (double& diameter : discs->diameters) diameter *= factor;
    }
  }
  const double full = millilitres(*diastole, other.diastole);
  const double emptied = millilitres(*systole, other.systole);
  beat.ejection_fraction = 1 - emptied / full;
  beat.axis_mismatch =
      std::abs(diastole->length - other.diastole.length) / std::max(diastole->length, other.diastole.length);
  beat.planes = second ? 2 : 1;
  beat.quality = std::max(beat.quality, other.quality);
  if (!all.in_millimetres) return;
  beat.diastolic_volume = full;
  beat.systolic_volume = emptied;
}

}  // namespace

Quality quality_of(const Tracks& tracks, int wall, FrameRange frames, int deciding) {
  double sum = 0;
  for (int frame = frames.first; frame <= frames.last; ++frame)
    sum += flagged_share(tracks.points_of(wall, frame));
  const double share =
      std::max(sum / (frames.last - frames.first + 1), flagged_share(tracks.points_of(wall, deciding)));
  if (share > 0.4) return Quality::poor;
  if (share > 0.1) return Quality::fair;
  return tracks.scale > 0 ? Quality::good : Quality::unchecked;
}

std::string_view words_for(Quality quality) {
  constexpr std::array<std::string_view, quality_names.size()> words{
      "The checks agree with the tracks at nearly every point.",
      "Nothing has checked these figures. That takes a wall, tracked by the robust tracker.",
      "Some of the wall is flagged. Look at it before you use the figures.",
      "Much of the wall is flagged. Correct it before you use the figures."};
  return words.at(static_cast<std::size_t>(quality));
}

void summarise(Beat& beat, const Measurements& all, const Tracks& tracks,
               const std::optional<SecondView>& second) {
  find_peaks(beat, all);
  for (int frame = beat.frames.first; frame <= beat.frames.last; ++frame)
    beat.flagged_share += flagged_share(tracks.frames[frame]) / (beat.frames.last - beat.frames.first + 1);
  if (all.wall)
    beat.quality = quality_of(tracks, *all.wall, beat.frames, std::max(beat.end_systole, beat.end_diastole));
  if (const double full = all.at(beat.end_diastole)->inner_area; full > 1e-9)
    beat.fractional_area_change = 1 - all.at(beat.end_systole)->inner_area / full;
  find_volumes(beat, all, second);
}

std::vector<std::pair<std::string, std::string>> figures_of(const Beat& beat) {
  std::vector<std::pair<std::string, std::string>> figures;
  const auto add = [&](const char* name, double value, int decimals, const char* unit) {
    if (std::isfinite(value)) figures.emplace_back(name, fmt::format("{:.{}f} {}", value, decimals, unit));
  };
  const bool is_open = !std::isnan(beat.longitudinal_strain);
  add(beat.planes == 2 ? "EF, biplane" : "EF, one plane", 100 * beat.ejection_fraction, 1, "%");
  if (beat.axis_mismatch > usual_axis_mismatch) add("axes differ by", 100 * beat.axis_mismatch, 0, "%");
  add("ED volume", beat.diastolic_volume, 0, "ml");
  add("ES volume", beat.systolic_volume, 0, "ml");
  if (beat.planes == 0) add("area change", 100 * beat.fractional_area_change, 1, "%");
  add(is_open ? "GLS" : "peak strain", 100 * (is_open ? beat.longitudinal_strain : beat.peaks.along), 1, "%");
  add("strain rate", beat.peak_strain_rate, 2, "/s");
  add("time to peak", 1000 * beat.seconds_to_peaks.along, 0, "ms");
  add("peak radial", 100 * beat.peaks.radial, 1, "%");
  add("flagged, all walls", 100 * beat.flagged_share, 1, "%");
  return figures;
}

}  // namespace ks

#include "core/tracking/measurements.h"

#include <algorithm>

#include "core/tracking/beat_summary.h"

namespace ks {
namespace {

// One contour in each measured frame, or nothing if there is no such contour.
using Motion = std::vector<Outline>;

std::optional<FrameRange> complete_frames(const Tracks& tracks) {
  const auto complete = [](const std::vector<TrackedPoint>& points) {
    return !points.empty() && std::ranges::all_of(points, &TrackedPoint::known);
  };
  const auto first = std::ranges::find_if(tracks.frames, complete);
  const auto end = std::find_if_not(first, tracks.frames.end(), complete);
  if (first == end) return std::nullopt;
  return FrameRange{static_cast<int>(first - tracks.frames.begin()),
                    static_cast<int>(end - tracks.frames.begin()) - 1};
}

std::optional<int> line_named(const Contours& contours, std::string_view name) {
  const std::optional<int> found = find_contour(contours, name);
  return found && contours[*found].points.size() > 1 ? found : std::nullopt;
}

std::optional<int> wall_of(const Contours& contours) {
  for (const std::string_view name : {inner_wall, outer_wall}) {
    if (const std::optional<int> found = line_named(contours, name)) return found;
  }
  for (int i = 0; i < std::ssize(contours); ++i) {
    if (contours[i].points.size() > 1) return i;
  }
  return std::nullopt;
}

Motion motion_of(const Tracks& tracks, std::optional<int> contour, FrameRange frames, Point pixel) {
  Motion motion;
  for (int frame = frames.first; contour && frame <= frames.last; ++frame) {
    const std::span<const TrackedPoint> points = tracks.points_of(*contour, frame);
    Outline& outline = motion.emplace_back(Outline{{}, tracks.start[*contour].closed && points.size() > 2});
    for (const TrackedPoint& point : points) outline.points.push_back({point.x * pixel.x, point.y * pixel.y});
  }
  return motion;
}

// Removes each beat's drift. `ends` are the end-diastoles. A beat's correction carries over to the later
// beats, so that no curve jumps.
void remove_drift(Motion& motion, std::span<const int> ends) {
  for (std::size_t beat = 1; !motion.empty() && beat < ends.size(); ++beat) {
    const int first = ends[beat - 1];
    const int last = ends[beat];
    for (std::size_t i = 0; i < motion[first].points.size(); ++i) {
      const Point gap = motion[last].points[i] - motion[first].points[i];
      for (int frame = first + 1; frame < std::ssize(motion); ++frame) {
        Point& point = motion[frame].points[i];
        point = point - gap * std::min(1.0 * (frame - first) / (last - first), 1.0);
      }
    }
  }
}

double area_of(const Motion& motion, int frame) {
  return motion.empty() || motion[frame].points.size() < 3 ? unmeasured
                                                           : std::abs(motion[frame].signed_area());
}

double strain(double length, double reference) {
  return reference > 1e-9 ? (length - reference) / reference : unmeasured;
}

// The wall's thickness at evenly chosen inner points. Unmeasured where the normal misses the outer wall.
std::vector<double> thicknesses(const Outline& inner, const Outline& outer) {
  constexpr int most_rays = 256;
  const int count = static_cast<int>(inner.points.size());
  std::vector<double> all;
  for (int i = 0; i < count; i += divide_up(count, most_rays))
    all.push_back(outer.distance_along(inner.points[i], inner.outward_normal(i)).value_or(unmeasured));
  return all;
}

// The mean of `values` over the places where both lists have a value.
double mean_where_known(std::span<const double> values, std::span<const double> others) {
  double sum = 0;
  int count = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i]) || std::isnan(others[i])) continue;
    sum += values[i];
    ++count;
  }
  return count > 0 ? sum / count : unmeasured;
}

void measure_thickness(FrameMeasures& measures, std::span<const double> now,
                       std::span<const double> reference) {
  measures.thickness = mean_where_known(now, now);
  measures.strains.radial = strain(mean_where_known(now, reference), mean_where_known(reference, now));
}

void measure_along(Strains& strains, const Outline& now, const Outline& reference,
                   std::span<const PerSegment> shares) {
  strains.along = strain(now.length(), reference.length());
  const PerSegment lengths = segment_lengths(now, shares);
  const PerSegment reference_lengths = segment_lengths(reference, shares);
  for (int i = 0; i < wall_segments; ++i) strains.segments[i] = strain(lengths[i], reference_lengths[i]);
}

BeatMarks marks_of(const Motion& wall, const MeasureSettings& settings, FrameRange frames) {
  if (settings.beats) {
    BeatMarks marks = *settings.beats;
    for (std::vector<int>* list : {&marks.end_diastoles, &marks.end_systoles}) {
      std::erase_if(*list, [&](int frame) { return !frames.contains(frame); });
      std::ranges::sort(*list);
      list->erase(std::unique(list->begin(), list->end()), list->end());
    }
    return marks;
  }
  // A line that encloses next to nothing, such as one along the septum, shortens instead.
  const bool encloses = !wall.empty() && wall[0].encloses();
  std::vector<double> sizes;
  for (const Outline& outline : wall)
    sizes.push_back(encloses ? std::abs(outline.signed_area()) : outline.length());
  return find_beats(sizes, frames.first);
}

// An end-diastole that no end-systole follows ends a beat, but begins none.
std::vector<Beat> beats_of(const BeatMarks& marks, int last_frame) {
  std::vector<Beat> beats;
  for (auto start = marks.end_diastoles.begin(); start != marks.end_diastoles.end(); ++start) {
    const FrameRange frames{*start, start + 1 == marks.end_diastoles.end() ? last_frame : start[1] - 1};
    const auto systole = std::ranges::upper_bound(marks.end_systoles, *start);
    if (systole != marks.end_systoles.end() && frames.contains(*systole))
      beats.push_back({frames, *start, *systole});
  }
  if (beats.empty() && marks.end_diastoles.size() == 1 && marks.end_systoles.size() == 1 &&
      marks.end_systoles[0] < marks.end_diastoles[0])
    beats.push_back({{marks.end_systoles[0], last_frame}, marks.end_diastoles[0], marks.end_systoles[0]});
  return beats;
}

int reference_for(const Measurements& all, int frame, int first_frame) {
  int reference = all.beats.empty() ? first_frame : all.beats.front().end_diastole;
  for (const Beat& beat : all.beats) {
    if (beat.frames.first <= frame) reference = beat.end_diastole;
  }
  return reference;
}

// Differences of the length, since the strain itself jumps where a beat begins.
void measure_strain_rates(Measurements& all, const Motion& wall) {
  const int first = all.frames.front().frame;
  const int last = static_cast<int>(wall.size()) - 1;
  for (int now = 0; now <= last; ++now) {
    const int before = std::max(now - 1, 0);
    const int after = std::min(now + 1, last);
    const double reference = wall[reference_for(all, first + now, first) - first].length();
    all.frames[now].strain_rate = (wall[after].length() - wall[before].length()) / reference /
                                  (all.frames[after].seconds - all.frames[before].seconds);
  }
}

}  // namespace

const FrameMeasures* Measurements::at(int frame) const {
  const int index = frames.empty() ? -1 : frame - frames.front().frame;
  return index >= 0 && index < std::ssize(frames) ? &frames[index] : nullptr;
}

const Beat* Measurements::best_beat() const {
  return beats.empty() ? nullptr : &*std::ranges::min_element(beats, {}, &Beat::quality);
}

std::string Measurements::segment_title(int segment) const {
  const std::string_view name = segment_names.at(segment);
  return name.empty() ? "segment " + std::to_string(segment + 1) : std::string(name);
}

Measurements measure_wall(const Tracks& tracks, const MeasureSettings& settings, const SourceInfo& clip) {
  const double millimetres =
      settings.millimetres_per_pixel > 0 ? settings.millimetres_per_pixel : clip.millimetres_per_pixel;
  const double rate = settings.frames_per_second;
  Measurements all{.wall = wall_of(tracks.start), .in_millimetres = millimetres > 0};
  const std::optional<FrameRange> frames = complete_frames(tracks);
  if (!frames) return all;

  const Point pixel = Point{1, clip.pixel_aspect} * (all.in_millimetres ? millimetres : 1);
  Motion wall = motion_of(tracks, all.wall, *frames, pixel);
  Motion inner = motion_of(tracks, line_named(tracks.start, inner_wall), *frames, pixel);
  Motion outer = motion_of(tracks, line_named(tracks.start, outer_wall), *frames, pixel);
  all.marks = marks_of(wall, settings, *frames);
  all.beats = beats_of(all.marks, frames->last);

  all.drift_corrected = settings.drift_correction && all.marks.end_diastoles.size() > 1;
  if (all.drift_corrected) {
    std::vector<int> ends = all.marks.end_diastoles;
    for (int& end : ends) end -= frames->first;
    for (Motion* motion : {&wall, &inner, &outer}) remove_drift(*motion, ends);
  }
  const auto reference_index = [&](int frame) {
    return reference_for(all, frame, frames->first) - frames->first;
  };
  if (!wall.empty()) {
    const Outline& relaxed = wall[reference_index(frames->first)];
    all.shares = segment_shares(relaxed, settings.landmark_degrees);
    all.segment_names = segment_names(settings.view, relaxed);
    all.wall_is_closed = relaxed.closed;
  }
  std::vector<std::vector<double>> across;
  for (std::size_t i = 0; i < std::min(inner.size(), outer.size()); ++i)
    across.push_back(thicknesses(inner[i], outer[i]));

  for (int frame = frames->first; frame <= frames->last; ++frame) {
    const int now = frame - frames->first;
    const int reference = reference_index(frame);
    FrameMeasures measures{frame, rate > 0 ? frame / rate : clip.seconds_at(frame).value_or(unmeasured),
                           area_of(inner, now), area_of(outer, now)};
    if (!wall.empty()) measure_along(measures.strains, wall[now], wall[reference], all.shares);
    if (!across.empty()) measure_thickness(measures, across[now], across[reference]);
    if (!inner.empty()) measures.discs = discs_of(inner[now]);
    if (measures.discs && all.in_millimetres) measures.volume = millilitres(*measures.discs, *measures.discs);
    all.frames.push_back(measures);
  }
  measure_strain_rates(all, wall);
  for (Beat& beat : all.beats) summarise(beat, all, tracks, settings.second_view);
  return all;
}

}  // namespace ks

#include "io/tracks/report_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/operations/track.h"
#include "core/tracking/beat_summary.h"
#include "core/tracking/track_drawing.h"
#include "io/formats/svg.h"
#include "io/results/picture_encoders.h"

namespace ks::io {
namespace {

constexpr Size a4_page{794, 1123};  // px, at 96 an inch
constexpr double page_margin = 40;
constexpr double page_column = 350;
constexpr double second_column = a4_page.width - page_margin - page_column;
constexpr double page_line = 15;
constexpr Rgb quiet_ink{95, 95, 100};
constexpr SvgText page_heading{.size = 13, .bold = true};
constexpr SvgText page_note{.size = 11, .colour = quiet_ink};

class ReportPage {
 public:
  ReportPage(FrameSource& clip, const ReportSubject& subject, const Beat& beat)
      : clip_(clip), subject_(subject), all_(subject.measurements), beat_(beat) {}

  std::string draw() {
    svg_.text({page_margin, 54}, "Heart-wall tracking", {.size = 22, .bold = true});
    svg_.text({page_margin, 74}, subject_.clip_name, {.colour = quiet_ink});
    draw_verdict(86);
    draw_frame({page_margin, 140}, beat_.end_diastole, "End-diastole");
    draw_frame({second_column, 140}, beat_.end_systole, "End-systole");
    draw_figures({page_margin, 452});
    draw_segments({second_column, 452});
    draw_curves(618);
    draw_settings({page_margin, draw_flags({page_margin, 818}) + 22});
    svg_.text({page_margin, a4_page.height - 30.0},
              "Made with KernelScope, for teaching and research. It is not a medical device. Do not use it "
              "for diagnosis.",
              {.bold = true});
    return svg_.file();
  }

 private:
  using ValueOf = std::function<double(const FrameMeasures&)>;

  void draw_verdict(double top) {
    constexpr std::array<Rgb, 4> tints{{{218, 242, 230}, {232, 232, 235}, {252, 240, 200}, {252, 215, 200}}};
    const auto quality = static_cast<std::size_t>(beat_.quality);
    svg_.box({page_margin, top}, {a4_page.width - 2 * page_margin, 28}, tints.at(quality));
    svg_.text({page_margin + 10, top + 18},
              fmt::format("Beat {} of {}: {}. {}", &beat_ - all_.beats.data() + 1, all_.beats.size(),
                          quality_names.at(quality), words_for(beat_.quality)));
  }

  // The part of the frames that holds the contours at both ends of the beat.
  Crop shown_part() const {
    std::vector<Point> points;
    for (const int frame : {beat_.end_diastole, beat_.end_systole}) {
      for (const TrackedPoint& point : subject_.tracks.frames[frame]) points.push_back(point.place());
    }
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    const Point middle{(left.x + right.x) / 2, (top.y + bottom.y) / 2};
    const double reach = std::max(0.6 * std::max(right.x - left.x, bottom.y - top.y), 16.0);
    const Point from = clamped_to(middle - Point{1.25 * reach, reach}, clip_.info().size);
    const Point span = clamped_to(middle + Point{1.25 * reach, reach}, clip_.info().size) - from;
    return {static_cast<int>(from.x),
            static_cast<int>(from.y),
            {static_cast<int>(span.x) + 1, static_cast<int>(span.y) + 1}};
  }

  void draw_frame(Point corner, int frame, std::string_view title) {
    constexpr Point room{page_column, 280};
    svg_.text(corner - Point{0, 6}, fmt::format("{}, frame {}", title, frame), page_heading);
    svg_.box(corner, room, {});
    const Crop part = shown_part();
    BufferPool pool;
    const Buffer whole = clip_.read(frame, Colour::as_stored, pool);
    const Buffer cut = copy_of({part.size.width, part.size.height, whole.shape().channels},
                               &whole.pixels()(part.x, part.y), static_cast<std::ptrdiff_t>(whole.pitch()));
    const double aspect = clip_.info().pixel_aspect;
    const double zoom = std::min(room.x / part.size.width, room.y / (part.size.height * aspect));
    const Point size = Point{1.0 * part.size.width, part.size.height * aspect} * zoom;
    const Point origin = corner + (room - size) * 0.5;
    svg_.picture(origin, size, png_of(cut));
    const auto on_page = [&](Point place) {
      return origin + Point{place.x - part.x + 0.5, (place.y - part.y + 0.5) * aspect} * zoom;
    };
    const TrackDrawing drawing = track_drawing(subject_.tracks, frame, {}, nullptr);
    for (const Stroke& stroke : drawing.strokes)
      svg_.line(std::array{on_page(stroke.from), on_page(stroke.to)}, stroke.colour, 1.2);
    for (const Marker& marker : drawing.markers) {
      const Point place = on_page(marker.point.place());
      for (const Stroke& stroke : marker_strokes(marker.point.state, marker.colour))
        svg_.line(std::array{place + stroke.from, place + stroke.to}, stroke.colour, stroke.width);
    }
  }

  void right_aligned(Point place, std::string_view words, Rgb colour = {}) {
    svg_.text(place, words, {.colour = colour, .anchor = SvgText::Anchor::end});
  }

  void draw_figures(Point place) {
    svg_.text(place, "Figures", page_heading);
    for (const auto& [name, value] : figures_of(beat_)) {
      place.y += page_line + 1;
      svg_.text(place, name);
      right_aligned(place + Point{220, 0}, value);
    }
  }

  void draw_segments(Point place) {
    const auto cell = [](double value, const char* unit) {
      return std::isfinite(value) ? fmt::format("{:.0f} {}", value, unit) : "–";
    };
    svg_.text(place, "Segments", page_heading);
    right_aligned(place + Point{250, 0}, "peak strain", quiet_ink);
    right_aligned(place + Point{page_column, 0}, "time to peak", quiet_ink);
    for (int i = 0; i < wall_segments; ++i) {
      place.y += page_line + 1;
      svg_.box(place - Point{0, 9}, {10, 10}, segment_colours.at(i));
      svg_.text(place + Point{16, 0}, all_.segment_title(i));
      right_aligned(place + Point{250, 0}, cell(100 * beat_.peaks.segments[i], "%"));
      right_aligned(place + Point{page_column, 0}, cell(1000 * beat_.seconds_to_peaks.segments[i], "ms"));
    }
  }

  // The last curve is the whole wall's, and any before it are the segments'.
  void draw_plot(Point corner, const std::string& title, std::span<const ValueOf> curves) {
    const Point size{190, 140};
    svg_.text(corner, title, page_heading);
    const Point origin = corner + Point{38, 12};
    const FrameRange frames = beat_.frames;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (const ValueOf& curve : curves) {
      for (int frame = frames.first; frame <= frames.last; ++frame) {
        least = std::fmin(least, curve(*all_.at(frame)));
        most = std::fmax(most, curve(*all_.at(frame)));
      }
    }
    if (!std::isfinite(most - least) || most == least)
      return svg_.text(origin + Point{0, 20}, "Not measured", page_note);
    const auto at = [&](int frame, double value) {
      return origin + Point{size.x * (frame - frames.first) / (frames.last - frames.first),
                            size.y * (most - value) / (most - least)};
    };
    for (const double value : {least, (least + most) / 2, most}) {
      svg_.line(std::array{at(frames.first, value), at(frames.last, value)}, {220, 220, 224}, 1);
      svg_.text(at(frames.first, value) + Point{-4, 4},
                fmt::format("{:.{}f}", value, most - least < 10 ? 1 : 0),
                {10, quiet_ink, false, SvgText::Anchor::end});
    }
    for (const auto& [frame, name] : {std::pair{beat_.end_diastole, "ED"}, {beat_.end_systole, "ES"}}) {
      svg_.line(std::array{at(frame, most), at(frame, least)}, {170, 170, 175}, 1);
      svg_.text(at(frame, least) + Point{0, 14}, fmt::format("{} {}", name, frame),
                {10, quiet_ink, false, SvgText::Anchor::middle});
    }
    for (std::size_t i = 0; i < curves.size(); ++i) {
      std::vector<Point> points;
      for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (const double value = curves[i](*all_.at(frame)); std::isfinite(value))
          points.push_back(at(frame, value));
      }
      const bool is_whole = i + 1 == curves.size();
      svg_.line(points, is_whole ? Rgb{} : segment_colours.at(i), is_whole ? 2 : 1.1);
    }
  }

  void draw_curves(double top) {
    const bool has_volume = !std::isnan(all_.at(beat_.end_diastole)->volume);
    const ValueOf cavity = has_volume ? &FrameMeasures::volume : &FrameMeasures::inner_area;
    draw_plot({page_margin, top},
              has_volume ? "Volume, this plane (ml)" : fmt::format("Area ({}²)", all_.unit()), {&cavity, 1});
    std::vector<ValueOf> strains;
    strains.reserve(wall_segments + 1);
    for (int i = 0; i < wall_segments; ++i)
      strains.emplace_back([i](const FrameMeasures& now) { return 100 * now.strains.segments[i]; });
    strains.emplace_back([](const FrameMeasures& now) { return 100 * now.strains.along; });
    draw_plot({page_margin + 240, top}, "Strain (%)", strains);
    const ValueOf rate = &FrameMeasures::strain_rate;
    draw_plot({page_margin + 480, top}, "Strain rate (1/s)", {&rate, 1});
  }

  // Returns the y of its last line.
  double draw_flags(Point place) {
    svg_.text(place, "Flags in this beat", page_heading);
    svg_.text(place + Point{130, 0},
              "Triangles are suspect points, crosses lost ones, and squares corrected ones.", page_note);
    const int points = point_count(subject_.tracks.start);
    const double top = place.y;
    for (int kind = 1; kind < doubt_count; ++kind) {
      const auto doubt = static_cast<Doubt>(kind);
      std::vector<bool> flagged(points);
      for (int frame = beat_.frames.first; frame <= beat_.frames.last; ++frame) {
        for (int i = 0; i < points; ++i)
          flagged[i] = flagged[i] || subject_.tracks.frames[frame][i].doubt == doubt;
      }
      const auto count = std::count(flagged.begin(), flagged.end(), true);
      if (count == 0) continue;
      place.y += page_line;
      svg_.text(place, fmt::format("{} of {} points: {}", count, points, words_for(doubt)));
    }
    if (place.y > top) return place.y;
    place.y += page_line;
    svg_.text(place, beat_.flagged_share > 0 ? "The tracks give no reasons for their flags."
                                             : "No point is flagged.");
    return place.y;
  }

  void draw_settings(Point place) {
    const MeasureSettings& settings = subject_.settings;
    const SourceInfo& clip = clip_.info();
    const auto given_or = [](double given, double own, const char* unit) {
      return std::max(given, own) > 0 ? fmt::format("{:.4g} {}", given > 0 ? given : own, unit) : "not known";
    };
    std::size_t corrections = 0;
    for (const Contour& contour : subject_.tracks.start) corrections += contour.corrections.size();
    const double scale = subject_.tracks.scale;
    const std::array lines{
        fmt::format("Tracks: {}{}. Corrections: {}.", subject_.tracker,
                    scale > 0 ? fmt::format(", robust tracker version {} at scale {:.2f}",
                                            robust_tracker_version, scale)
                              : "",
                    corrections),
        fmt::format("Clip: {}x{} px. Frames {} to {} are measured. Pixel: {}. Rate: {}.", clip.size.width,
                    clip.size.height, all_.frames.front().frame, all_.frames.back().frame,
                    given_or(settings.millimetres_per_pixel, clip.millimetres_per_pixel, "mm"),
                    given_or(settings.frames_per_second, clip.frames_per_second, "frames a second")),
        fmt::format("View: {}. Landmark: {:g}°. Drift is {}corrected. The beat was {}.",
                    heart_view_titles.at(static_cast<std::size_t>(settings.view)), settings.landmark_degrees,
                    all_.drift_corrected ? "" : "not ",
                    settings.beats ? "marked by the user" : "found from the area"),
        settings.second_view && beat_.planes == 2
            ? fmt::format("Second view: {}.", settings.second_view->name)
            : std::string()};
    svg_.text(place, "Settings", page_heading);
    for (const std::string& line : lines) {
      place.y += page_line;
      if (!line.empty()) svg_.text(place, line);
    }
  }

  FrameSource& clip_;
  const ReportSubject& subject_;
  const Measurements& all_;
  const Beat& beat_;
  Svg svg_{a4_page};
};

}  // namespace

void write_report(OutputFile& file, FrameSource& clip, const ReportSubject& subject) {
  const Beat* beat = subject.measurements.best_beat();
  if (beat == nullptr)
    throw Error(
        "a report needs a beat, and none was found, so nothing is written; mark one under Wall motion, or "
        "give --ed and --es");
  file.write(ReportPage(clip, subject, *beat).draw());
}

}  // namespace ks::io

#include "core/tracking/match_view.h"

#include <algorithm>

#include "core/operations/classic_tracking.h"
#include "core/operations/robust/stages.h"
#include "core/paint/colours.h"

namespace ks {
namespace {

template <class Level>
Buffer square_picture(int side, const Level& level_at) {
  Buffer picture({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      picture.mutable_pixels()(x, y) =
          static_cast<std::uint8_t>(std::lround(std::clamp<double>(level_at(x, y), 0, 255)));
  }
  return picture;
}

robust::Vector vector_of(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

// A close-up around `centre`, sampled twice for each working pixel so that a fraction of one shows.
Buffer view_around(const Buffer& frame, Point centre, double side, double scale) {
  const int samples = static_cast<int>(2 * side);
  return square_picture(samples, [&](int x, int y) {
    const Point place = centre + Point{x - (samples - 1) / 2.0, y - (samples - 1) / 2.0} * (scale / 2);
    return is_inside(place, frame.shape().size())
               ? robust::sample_at(frame.pixels(), vector_of(place)) + robust::mid_grey
               : 0;
  });
}

template <class Score>
void set_scores(MatchView& view, int side, const Score& score_at) {
  view.scores = Buffer({side, side, 3});
  view.peak_score = -1;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      const double score = score_at(x, y);
      set_colour(view.scores.mutable_pixels(), x, y,
                 viridis().at(static_cast<std::size_t>(255 * std::clamp(score, 0.0, 1.0))));
      if (score > view.peak_score) view.peak = {1.0 * x, 1.0 * y};
      view.peak_score = std::max(view.peak_score, score);
    }
  }
}

// Shows the search of the robust tracker's first stage.
void show_robust(MatchView& view, const Buffer& before, Point from, const Buffer& now, Point to,
                 double scale) {
  const auto scaled = [&](const Buffer& frame) {
    return robust::Frame{frame.pixels(), static_cast<float>(scale)};
  };
  const robust::Vector start = vector_of(from * (1 / scale));
  const auto work = std::make_unique<robust::Scratch>();
  robust::Reference reference;
  robust::remember(robust::OneByOne{}, *work, scaled(before), start, robust::with_previous().sharpness,
                   reference);
  robust::set_pattern(robust::OneByOne{}, *work, reference);
  robust::set_region(robust::OneByOne{}, *work, scaled(now), {start});
  set_scores(view, robust::patch_side,
             [&](int x, int y) { return robust::candidate_score(work->search, y * robust::patch_side + x); });
  constexpr double side = robust::patch_side * robust::sample_spacing;
  view.pattern_side = view.scores_side = side * scale;
  view.region_side = 2 * view.pattern_side;
  view.pattern = view_around(before, from, side, scale);
  view.region = view_around(now, from, 2 * side, scale);
  view.found_in_region = (to - from) * (2 / scale) + Point{1, 1} * (2 * side - 0.5);
}

// Shows the classic tracker's search. The template is rebuilt from the frames in which it was updated.
void show_classic(MatchView& view, const TrackParameters& track, const std::function<Point(int)>& place_in,
                  const std::function<Buffer(int)>& grey_frame) {
  const int direction = view.frame > view.key_frame ? 1 : -1;
  const int side = classic::template_side(track);
  std::vector<classic::TemplateValue> values(classic::template_area(track));
  classic::Follower follower;
  for (int step = 0; step < std::abs(view.frame - view.key_frame); step += classic::frames_between_updates) {
    const int frame = view.key_frame + direction * step;
    const Buffer picture = grey_frame(frame);
    follower = classic::start_at(place_in(frame));
    for (int i = 0; i < std::ssize(values); ++i)
      values[i] = classic::blended(track, picture.pixels(), follower.position, i % side, i / side, values[i],
                                   step == 0 ? 0 : track.alpha);
  }
  follower.position = classic::start_at(place_in(view.frame - direction)).position;
  const Buffer now = grey_frame(view.frame);
  set_scores(view, track.max_move, [&](int x, int y) {
    return classic::candidate_score(track, now.pixels(), follower, values.data(), x * track.max_move + y);
  });
  const classic::Position corner = classic::region_corner(track, follower.position);
  view.pattern = square_picture(side, [&](int x, int y) { return values[y * side + x] / 65536.0; });
  view.region = square_picture(classic::region_side(track), [&](int x, int y) {
    return classic::searched_pixel(track, now.pixels(), follower.anchor, corner.x + x, corner.y + y);
  });
  view.found_in_region = place_in(view.frame) - Point{1.0 * corner.x, 1.0 * corner.y};
  view.pattern_side = side;
  view.region_side = classic::region_side(track);
  view.scores_side = track.max_move;
}

}  // namespace

std::optional<MatchView> match_view(const TrackParameters& track, const Tracks& tracks, PointId point,
                                    int frame, const std::function<Buffer(int)>& grey_frame) {
  if (!tracks.at(point, frame)) return std::nullopt;
  const std::vector<int> keys = key_frames(tracks.start[point.contour], point.point);
  MatchView view{.point = point, .frame = frame, .key_frame = std::ranges::min(keys, {}, [&](int key) {
                                                   return std::abs(key - frame);
                                                 })};
  if (!tracks.at(point, view.key_frame)) return std::nullopt;
  const auto place_in = [&](int other) { return tracks.at(point, other).value_or(TrackedPoint{}).place(); };

  const double scale = tracks.scale > 0 ? tracks.scale : 1;
  view.at_key_frame = view_around(grey_frame(view.key_frame), place_in(view.key_frame), close_up_side, scale);
  const int before = frame > view.key_frame ? frame - 1 : frame + 1;
  if (frame != view.key_frame && track.method == TrackMethod::classic) {
    show_classic(view, track, place_in, grey_frame);
  } else if (frame != view.key_frame) {
    show_robust(view, grey_frame(before), place_in(before), grey_frame(frame), place_in(frame), scale);
  }
  view.steadied = view_around(grey_frame(frame), place_in(frame), close_up_side, scale);
  return view;
}

}  // namespace ks

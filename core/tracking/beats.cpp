#include "core/tracking/beats.h"

#include <algorithm>

namespace ks {
namespace {

// These three are shares of the curve's range.
constexpr double least_swing = 0.4;  // a smaller turn is part of the filling, or noise
constexpr double end_tolerance =
    0.2;  // how far an extreme at the clip's end may fall short of the nearest one
constexpr double least_return = 0.05;  // by which the curve must turn back to show that an end is an extreme
// The smallest range that counts as beating, as a share of the greatest size.
constexpr double least_range = 0.03;

struct Turn {
  int at;
  bool is_peak;
};

// The extremes between which the curve swings by at least `swing`. The first and the last may be mere ends.
std::vector<Turn> turns_of(std::span<const double> sizes, double swing) {
  std::vector<Turn> turns;
  int highest = 0;
  int lowest = 0;
  for (int i = 0; i < std::ssize(sizes); ++i) {
    if (sizes[i] > sizes[highest]) highest = i;
    if (sizes[i] < sizes[lowest]) lowest = i;
    if ((turns.empty() || !turns.back().is_peak) && sizes[highest] - sizes[i] >= swing) {
      turns.push_back({highest, true});
      lowest = i;
    } else if ((turns.empty() || turns.back().is_peak) && sizes[i] - sizes[lowest] >= swing) {
      turns.push_back({lowest, false});
      highest = i;
    }
  }
  if (!turns.empty()) turns.push_back({turns.back().is_peak ? lowest : highest, !turns.back().is_peak});
  return turns;
}

// Whether the curve is at one of its ends, and still has more than that share of its greatest speed.
bool is_cut_short(std::span<const double> sizes, int at, double share) {
  if (at != 0 && at + 1 != std::ssize(sizes)) return false;
  double fastest = 0;
  for (std::size_t i = 1; i < sizes.size(); ++i)
    fastest = std::max(fastest, std::abs(sizes[i] - sizes[i - 1]));
  return std::abs(sizes[at] - sizes[at == 0 ? 1 : at - 1]) >= share * fastest;
}

// A clip may be cut to one stroke of the heart, in either direction.
BeatMarks single_stroke(std::span<const double> sizes, std::span<const Turn> turns, int first_frame) {
  const int peak = turns[turns[0].is_peak ? 0 : 1].at;
  const int trough = turns[turns[0].is_peak ? 1 : 0].at;
  // The cavity's size turns more sharply at end-diastole than at end-systole.
  if (is_cut_short(sizes, peak, 0.75)) return {};
  if (is_cut_short(sizes, trough, 0.5))
    return turns[0].is_peak ? BeatMarks{{first_frame + peak}} : BeatMarks{};
  return {{first_frame + peak}, {first_frame + trough}};
}

}  // namespace

BeatMarks find_beats(std::span<const double> sizes, int first_frame) {
  if (sizes.size() < 3) return {};
  const auto [least, most] = std::ranges::minmax(sizes);
  const double range = most - least;
  if (range <= least_range * most) return {};

  const std::vector<Turn> turns = turns_of(sizes, least_swing * range);
  const int count = static_cast<int>(turns.size());
  if (count == 2) return single_stroke(sizes, turns, first_frame);
  // The clip may begin or end in mid-stroke. The matching extreme of the neighbouring beat reveals that.
  const auto falls_short = [&](int i) {
    const int like = i == 0 ? 2 : i - 2;
    if ((i != 0 && i != count - 1) || like < 0 || like >= count) return false;
    if (std::abs(sizes[turns[i].at] - (i == 0 ? sizes.front() : sizes.back())) > least_return * range)
      return false;
    const double excess = sizes[turns[like].at] - sizes[turns[i].at];
    return (turns[i].is_peak ? excess : -excess) > end_tolerance * range;
  };
  BeatMarks marks;
  for (int i = 0; i < count; ++i) {
    const bool still_falling = !turns[i].is_peak && turns[i].at + 1 == std::ssize(sizes);
    if (falls_short(i) || still_falling || (!turns[i].is_peak && marks.end_diastoles.empty())) continue;
    (turns[i].is_peak ? marks.end_diastoles : marks.end_systoles).push_back(first_frame + turns[i].at);
  }
  return marks;
}

}  // namespace ks

#include "core/tracking/wall_edits.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "core/tracking/contour_edits.h"
#include "core/tracking/key_frames.h"
#include "core/tracking/m_mode.h"
#include "core/tracking/tracking_scale.h"

namespace ks {
namespace {

constexpr Size roomy_frame{1000, 1000};
constexpr Point ring_middle{500, 500};

std::vector<Point> ring_points(double radius, int count, double first_angle = 0, int direction = 1) {
  std::vector<Point> points;
  for (int i = 0; i < count; ++i) {
    const double angle = first_angle + direction * 2 * std::numbers::pi * i / count;
    points.push_back(ring_middle + Point{std::cos(angle), std::sin(angle)} * radius);
  }
  return points;
}

std::vector<TrackedPoint> as_tracked(const std::vector<Point>& points) {
  std::vector<TrackedPoint> tracked;
  tracked.reserve(points.size());
  for (const Point point : points)
    tracked.push_back({static_cast<float>(point.x), static_cast<float>(point.y)});
  return tracked;
}

TEST(SoftDrag, FadesAlongTheWallAndAcrossItsSeam) {
  const std::vector<Point> ring = ring_points(100, 24);
  const auto moved = softly_dragged(as_tracked(ring), true, 0, ring[0] + Point{10, 0}, roomy_frame);
  const std::map<int, double> pulls{{0, 10},     {1, 8.536}, {2, 5},     {3, 1.464},
                                    {21, 1.464}, {22, 5},    {23, 8.536}};
  ASSERT_EQ(moved.size(), pulls.size());
  for (const auto& [point, place] : moved)
    EXPECT_LT(distance(place, ring[point] + Point{pulls.at(point), 0}), 0.01) << point;
  EXPECT_LT(softly_dragged(as_tracked(ring), false, 0, {}, roomy_frame).back().first, 5);
}

TEST(Redrawing, KeepsEachPointsPlaceAlongTheWallWhereverTheClicksBegin) {
  const std::vector<Point> expected = ring_points(70, 20);
  for (const int direction : {1, -1}) {
    const std::vector<Point> places =
        redrawn(as_tracked(ring_points(100, 20)), true, ring_points(70, 6, 2, direction), roomy_frame);
    for (std::size_t i = 0; i < expected.size(); ++i)
      EXPECT_LT(distance(places.at(i), expected[i]), 1.3) << i;
  }
  const std::vector<Point> clicks{{90, 20}, {10, 20}};
  const std::vector<Point> line =
      redrawn(as_tracked({{0, 0}, {25, 0}, {100, 0}}), false, clicks, roomy_frame);
  EXPECT_LT(distance(line[0], {10, 20}) + distance(line[1], {30, 20}) + distance(line[2], {90, 20}), 0.1);
}

TEST(ApicalWall, RunsThroughItsThreeClicksInAnyOrder) {
  const Point left{440, 610};
  const Point right{560, 590};
  const Point apex{460, 360};
  const std::vector<Point> wall = apical_wall({left, apex, right}, roomy_frame);
  EXPECT_LT(distance(wall.front(), left) + distance(wall.back(), right), 1e-6);
  const Point nearest = std::ranges::min(wall, {}, [&](Point point) { return distance(point, apex); });
  EXPECT_LE(distance(nearest, apex), 0.51 * distance(wall[0], wall[1]));
  EXPECT_EQ(apical_wall({apex, right, left}, roomy_frame), wall);
  EXPECT_EQ(apical_wall({right, left, apex}, roomy_frame), wall);
}

TEST(OuterWall, LiesOutsideWhicheverWayTheInnerOneRuns) {
  for (const int direction : {1, -1}) {
    const Contour outer =
        outer_wall_of({"endo", true, ring_points(100, 20, 0, direction), 7}, 30, roomy_frame);
    EXPECT_EQ(outer.frame, 7);
    for (const Point point : outer.points) EXPECT_NEAR(distance(point, ring_middle), 130, 1e-6);
  }
}

TEST(TrackingScale, FollowsTheInnerWallThenTheCalibrationThenTheFrame) {
  const Contour inner{"endo", true, ring_points(92, 20)};
  const Contour line{"septum", false, {{0, 0}, {0, 50}, {0, 100}, {0, 150}, {0, 200}}};
  EXPECT_EQ(tracking_scale(0, {{"other", true, ring_points(400, 20)}, inner}, roomy_frame, 0.1), 1);
  EXPECT_EQ(tracking_scale(0, {{"endo", true, ring_points(184, 20)}}, roomy_frame), 2);
  EXPECT_EQ(tracking_scale(0, {line}, roomy_frame, 0.15), 2);
  EXPECT_EQ(tracking_scale(0, {line}, {3840, 2880}), 4);
  EXPECT_EQ(tracking_scale(0, {line}, {160, 160}), 1);
  EXPECT_EQ(tracking_scale(1.7, {inner}, roomy_frame), 1.7);
}

TEST(Restarts, CoverEveryCorrectionAndNeverMoreThanDoubleTheWork) {
  constexpr int frames = 101;
  for (const int corrections : {1, 5, 50}) {
    Tracks tracks{{{"endo", true, ring_points(100, 50)}}};
    tracks.frames.assign(frames, as_tracked(tracks.start[0].points));
    for (int i = 0; i < corrections; ++i) place_point(tracks.start[0], i * 7 % 50, 1 + i * 13 % 99, {1, 2});
    const std::vector<Restart> restarts = plan_restarts(tracks, {0, frames - 1}, 12);
    EXPECT_EQ(std::ssize(restarts), 2 * corrections);
    int work = 0;
    for (const Restart& restart : restarts) {
      work += point_count(restart.start) * std::abs(restart.to - restart.from());
      EXPECT_EQ(all_points(restart.start).at(restart.points.at(0).second), (Point{1, 2}));
    }
    EXPECT_LE(work, 1.25 * 50 * (frames - 1));
    EXPECT_EQ(point_count(restarts[0].start) > 1, corrections < 50);
  }
}

TEST(MMode, ShowsTheLineInEachFrameWithTheWallsCrossings) {
  Tracks tracks{{{"endo", true, ring_points(100, 20)}}};
  for (const double radius : {100, 50}) tracks.frames.push_back(as_tracked(ring_points(radius, 20, 0.01)));
  const MMode mode = m_mode({{{400 - 28, 500}, {600 + 28, 500}}}, tracks, 2, [](int frame) {
    Buffer ramp({700, 600});
    for (int y = 0; y < 600; ++y) {
      for (int x = 0; x < 700; ++x)
        ramp.mutable_pixels()(x, y) = static_cast<std::uint8_t>(x / 4 + 50 * frame);
    }
    return ramp;
  });
  const Pixels strip = mode.strip.pixels();
  EXPECT_EQ(strip(0, 0), 372 / 4);
  EXPECT_NEAR(strip(1, strip.height - 1), 628.0 / 4 + 50, 1);
  ASSERT_EQ(mode.crossings.size(), 4U);
  for (const MMode::Crossing& crossing : mode.crossings)
    EXPECT_NEAR(std::abs(crossing.share - 0.5) * 256, crossing.frame == 0 ? 100 : 50, 0.5);
}

}  // namespace
}  // namespace ks

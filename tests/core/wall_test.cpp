#include <gmock/gmock.h>

#include <numbers>

#include "core/document/document.h"
#include "core/tracking/contour_edits.h"
#include "core/tracking/smooth_curve.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::ElementsAre;

Point on_circle(double turns, double radius) {
  return Point{100, 100} +
         Point{std::sin(2 * std::numbers::pi * turns), -std::cos(2 * std::numbers::pi * turns)} * radius;
}

TEST(ContourEdits, AFewUnevenClicksOnACircleGiveEvenPointsOnIt) {
  std::vector<Point> clicks;
  for (const double turns : {0.0, 0.1, 0.25, 0.4, 0.5, 0.68, 0.85}) clicks.push_back(on_circle(turns, 60));
  const std::vector<Point> points = smooth_points(clicks, true, 20, {200, 200});
  ASSERT_EQ(points.size(), 20U);
  for (std::size_t i = 0; i < points.size(); ++i) {
    EXPECT_NEAR(distance(points[i], {100, 100}), 60, 0.1);
    EXPECT_NEAR(distance(points[i], points[(i + 1) % 20]), distance(points[0], points[1]), 0.1);
  }
  const std::vector<Point> open = smooth_points(clicks, false, 9, {200, 200});
  EXPECT_LT(distance(open.front(), clicks.front()) + distance(open.back(), clicks.back()), 1e-6);
}

TEST(ContourEdits, CorrectionsStayWithTheirPoints) {
  Contours contours{{"endo", true, {{0, 0}, {1, 1}, {2, 2}}, 0, {{0, 3, {7, 7}}, {2, 5, {9, 9}}}}};
  insert_point(contours[0], 1, {4, 4});
  remove_point(contours, {0, 0});
  EXPECT_EQ(contours, (Contours{{"endo", true, {{4, 4}, {1, 1}, {2, 2}}, 0, {{2, 5, {9, 9}}}}}));
}

TEST(Document, ACropMovesThePointsAndCutsNoneOff) {
  Document document{.contours = {{"a", false, {{30, 40}}, 0, {{0, 1, {35, 45}}}}}};
  const Document before = document;
  EXPECT_THAT(error_of([&] { document.set_crop(Crop{0, 0, {33, 100}}); }), testing::HasSubstr("cut off"));
  EXPECT_TRUE(document == before);
  document.set_crop(Crop{10, 20, {50, 50}});
  EXPECT_EQ(document.contours, (Contours{{"a", false, {{20, 20}}, 0, {{0, 1, {25, 25}}}}}));
  document.set_crop(std::nullopt);
  EXPECT_TRUE(document == before);
}

TEST(Beats, AreFoundWhereverTheClipBeginsAndNotInNoise) {
  std::vector<double> sizes(75);
  for (int frame = 0; frame < 75; ++frame)
    sizes[frame] = 100 + 20 * std::cos(2 * std::numbers::pi * (frame + 8) / 30);
  const BeatMarks marks = find_beats(sizes, 100);
  EXPECT_THAT(marks.end_diastoles, ElementsAre(122, 152));
  EXPECT_THAT(marks.end_systoles, ElementsAre(137, 167));
  EXPECT_EQ(find_beats(std::vector{100.0, 101.0, 99.5, 100.5, 99.0}, 0), BeatMarks{});
}

TEST(Measurements, OfRingsAreThoseOfGeometry) {
  constexpr int count = 360;
  Tracks tracks{{{"endo", true, std::vector<Point>(count)}, {"epi", true, std::vector<Point>(count)}}};
  for (int i = 0; i < count; ++i) {
    for (const auto& [contour, frame, radius] : {std::tuple(0, 0, 50), {1, 0, 60}, {0, 1, 40}, {1, 1, 55}}) {
      const Point place = on_circle(1.0 * i / count, radius);
      tracks.set({contour, i}, frame, {static_cast<float>(place.x), static_cast<float>(place.y)});
    }
  }
  const FrameMeasures now = measure_wall(tracks, {.millimetres_per_pixel = 2}, {}).frames.at(1);
  EXPECT_NEAR(now.inner_area, std::numbers::pi * 80 * 80, 2);
  EXPECT_NEAR(now.thickness, 30, 0.01);
  EXPECT_NEAR(now.strains.radial, 0.5, 1e-3);
  EXPECT_THAT(now.strains.segments, testing::Each(testing::DoubleNear(-0.2, 1e-4)));
}

}  // namespace
}  // namespace ks::test

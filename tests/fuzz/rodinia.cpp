#include "core/operations/track.h"
#include "io/tracks/start_points.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  constexpr Size frame{640, 480};
  const io::StartPoints start = io::parse_start_points(bytes, {.size = frame, .frames = 10});
  for (const Contour& contour : start.contours) {
    for (const Point point : contour.points) require(is_inside(point, frame), "a point lies in the frame");
  }
  try {
    Parameters tracking(make_operation(track_operation()));
    start.apply_constants(tracking);
  } catch (const Error&) {
    require(false, "constants that were read can be applied");
  }
}

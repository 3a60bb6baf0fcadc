#include "io/tracks/other_tools.h"

#include "io/file/text_file.h"
#include "io/tracks/start_points.h"
#include "io/tracks/tracks_reader.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  const std::string content = io::may_be_imagej_rois(bytes) ? std::string(bytes) : io::decode_text(bytes);
  const SourceInfo clip{.size = {640, 480}, .frames = 10};
  if (io::holds_tracks(content)) io::parse_tracks(content, clip);
  for (const Contour& contour : io::parse_start_points(content, clip).contours) {
    require(!contour.name.empty() && !contour.points.empty() && contour.frame < clip.frames,
            "a contour has a name, points and a frame");
    for (const Point point : contour.points)
      require(is_inside(point, clip.size), "a point lies in the frame");
  }
}

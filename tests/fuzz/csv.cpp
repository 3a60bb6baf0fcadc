#include "io/formats/csv.h"

#include <array>

#include "io/file/text_file.h"
#include "io/tracks/start_points.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  const std::string text = io::decode_text(bytes);
  constexpr std::array<std::string_view, 2> columns{"name", "end"};
  const io::CsvTable written("name,end\n" + io::csv_text(text) + ",1\n", columns);
  require(written.rows().size() == 1 && written.number(written.rows().front(), "end") == 1,
          "any text is written as one cell");

  constexpr Size frame{640, 480};
  for (const Contour& contour : io::parse_start_points(text, {.size = frame, .frames = 10}).contours) {
    require(!contour.name.empty() && !contour.points.empty(), "a contour has a name and points");
    for (const Point point : contour.points) require(is_inside(point, frame), "a point lies in the frame");
  }
}

#pragma once

#include <map>

#include "core/image/frame_source.h"
#include "core/tracking/tracks.h"
#include "io/formats/csv.h"

// What files of points have in common, whichever program wrote them.
namespace ks::io {

// A point's place in one frame.
struct Mark {
  int line = 0;  // of a text file, for messages
  int frame = 0;
  std::string contour{};
  int point = 0;
  Point place{};
  float score = 1;
  PointState state = PointState::ok;
  Doubt doubt = Doubt::none;

  // "line 3: ", to begin a message with. Empty for a file without lines.
  std::string where() const;
};

// Another program's points, in our axis order and with pixel centres at whole numbers.
struct Marks {
  std::vector<Mark> all{};
  std::map<std::string, bool> closed{};  // of the contours for which the file tells
  bool may_be_calibrated = false;        // ImageJ's tables count in the picture's own unit
  Point origin{};                        // the place in the file that has become (0, 0)

  // Whether any contour has places in several frames.
  bool are_tracks() const;
  // Numbers each contour's points in the order in which they come in each frame. A contour whose frames
  // differ in their number of points is no track, so each of its frames becomes a contour.
  void number_in_order();
  // Other programs have seen the whole picture, and our coordinates count from the crop's corner.
  void move_into(const Crop& crop);
};

// The name of the contour that is that one, from 0, of a file's `count` contours without names.
std::string default_contour_name(std::size_t index, std::size_t count);
// The name that a cell stands for: composed as Unicode's form C, with the walls' names in lower case.
std::string usual_name(std::string_view cell);
// A file that does not say whether a contour is closed: it is if its ends are about as near as other
// neighbours.
bool looks_closed(const std::vector<Point>& points);
// Evenly spaced points on the ellipse with those half axes.
std::vector<Point> ellipse_points(Point centre, Point one_axis, Point other_axis);

// Readers for cells. They throw Error, naming the line.
std::string contour_name(const CsvTable& table, const CsvRow& row);
int whole_number(const CsvTable& table, const CsvRow& row, std::string_view column);
// Reads the columns score and state, where there are such.
void read_quality(Mark& mark, const CsvTable& table, const CsvRow& row);
// Whether the row has no place. Other trackers leave a lost point's place empty, or write NaN.
bool lacks_place(const CsvTable& table, const CsvRow& row, std::string_view x, std::string_view y);

}  // namespace ks::io

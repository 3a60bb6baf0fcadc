#pragma once

#include <filesystem>

#include "core/base/error.h"
#include "core/image/frame_source.h"
#include "core/learning/boxes.h"
#include "core/op/operation.h"
#include "core/tracking/tracks.h"

// What the user has marked, for an operation to learn from.
namespace ks {

inline constexpr int least_box_side = 4;
inline constexpr std::size_t max_marked_pictures = 100'000;
inline constexpr std::size_t max_marks = 10'000;  // of one sort, in one picture
inline constexpr double max_brush = 100;

struct BrushStroke {
  int label = 1;  // 0 rubs out what is under it
  double radius = 1;
  std::vector<Point> points{};

  bool operator==(const BrushStroke&) const = default;
};

// Coordinates count from the corner of the uncropped picture.
struct MarkedPicture {
  std::filesystem::path file;
  int frame = 0;
  SourceOptions reading{};  // without a crop
  std::vector<Box> objects{};
  std::vector<Box> mistakes{};  // what the detector took for an object
  std::vector<BrushStroke> strokes{};
  bool is_background = false;  // it is known to hold no object

  bool has_boxes() const { return !objects.empty() || !mistakes.empty() || is_background; }
  bool is_picture(const MarkedPicture& other) const;
  bool operator==(const MarkedPicture&) const = default;
};

using Examples = std::vector<MarkedPicture>;

// The pictures that have marks of that sort, with those marks alone.
Examples with_only(Examples examples, MarkSort sort);
void erase_marks(MarkedPicture& picture, MarkSort sort);
// Also forgets the pictures that have no marks left.
void erase_marks(Examples& examples, MarkSort sort);
// The marks of that picture; null if it has none.
const MarkedPicture* find_marks(const Examples& examples, const MarkedPicture& picture);
// The same, but a copy of the picture is added if it has none.
MarkedPicture& marks_for(Examples& examples, const MarkedPicture& picture);
std::size_t object_count(const Examples& examples);

// Each pixel's label, or 0.
Buffer painted_labels(const std::vector<BrushStroke>& strokes, Size size);
// Strokes that paint just those labels, moved by `corner`. Throws Error if that takes more than max_marks.
std::vector<BrushStroke> strokes_of(Pixels labels, Point corner);

// The examples can be read, and teach nothing.
class TooFewExamples : public Error {
 public:
  using Error::Error;
};

}  // namespace ks

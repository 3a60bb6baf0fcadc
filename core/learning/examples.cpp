#include "core/learning/examples.h"

#include <cmath>

namespace ks {
namespace {

void paint_segment(MutablePixels labels, const BrushStroke& stroke, Point from, Point to) {
  const auto range = [&](double a, double b, int length) {
    return std::pair(std::max(static_cast<int>(std::min(a, b) - stroke.radius), 0),
                     std::min(static_cast<int>(std::max(a, b) + stroke.radius) + 1, length - 1));
  };
  const auto [left, right] = range(from.x, to.x, labels.width);
  const auto [top, bottom] = range(from.y, to.y, labels.height);
  const Point along = to - from;
  const double length_squared = std::max(along.x * along.x + along.y * along.y, 1e-9);
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const Point offset = Point{1.0 * x, 1.0 * y} - from;
      const Point away =
          offset - along * std::clamp((offset.x * along.x + offset.y * along.y) / length_squared, 0.0, 1.0);
      if (away.x * away.x + away.y * away.y <= stroke.radius * stroke.radius)
        labels(x, y) = static_cast<std::uint8_t>(stroke.label);
    }
  }
}

}  // namespace

bool MarkedPicture::is_picture(const MarkedPicture& other) const {
  const Selection& own = reading.selection;
  const Selection& others = other.reading.selection;
  return frame == other.frame && own.series.value_or(0) == others.series.value_or(0) &&
         own.channel.value_or(0) == others.channel.value_or(0) && file == other.file;
}

Examples with_only(Examples examples, MarkSort sort) {
  for (const MarkSort other : {MarkSort::boxes, MarkSort::strokes}) {
    if (other != sort) erase_marks(examples, other);
  }
  return examples;
}

void erase_marks(MarkedPicture& picture, MarkSort sort) {
  if (sort == MarkSort::strokes) picture.strokes.clear();
  if (sort == MarkSort::boxes)
    picture = {picture.file, picture.frame, picture.reading, {}, {}, std::move(picture.strokes)};
}

void erase_marks(Examples& examples, MarkSort sort) {
  for (MarkedPicture& picture : examples) erase_marks(picture, sort);
  std::erase_if(examples,
                [](const MarkedPicture& each) { return !each.has_boxes() && each.strokes.empty(); });
}

const MarkedPicture* find_marks(const Examples& examples, const MarkedPicture& picture) {
  const auto found =
      std::ranges::find_if(examples, [&](const MarkedPicture& each) { return each.is_picture(picture); });
  return found == examples.end() ? nullptr : &*found;
}

MarkedPicture& marks_for(Examples& examples, const MarkedPicture& picture) {
  const MarkedPicture* found = find_marks(examples, picture);
  return found != nullptr ? examples[found - examples.data()] : examples.emplace_back(picture);
}

std::size_t object_count(const Examples& examples) {
  std::size_t count = 0;
  for (const MarkedPicture& picture : examples) count += picture.objects.size();
  return count;
}

std::vector<BrushStroke> strokes_of(Pixels labels, Point corner) {
  std::vector<BrushStroke> strokes;
  for (int y = 0; y < labels.height; ++y) {
    for (int x = 0, end = 0; x < labels.width; x = end) {
      while (end < labels.width && labels(end, y) == labels(x, y)) ++end;
      if (labels(x, y) == 0) continue;
      if (strokes.size() == max_marks)
        throw Error("it has too many marks to edit in the window; use 'kernelscope texture' on it");
      strokes.push_back(
          {labels(x, y), 0.5, {corner + Point{1.0 * x, 1.0 * y}, corner + Point{end - 1.0, 1.0 * y}}});
    }
  }
  return strokes;
}

Buffer painted_labels(const std::vector<BrushStroke>& strokes, Size size) {
  Buffer painted({size.width, size.height});
  const MutablePixels labels = painted.mutable_pixels();
  for (int y = 0; y < size.height; ++y) std::fill_n(labels.row(y), size.width, 0);
  for (const BrushStroke& stroke : strokes) {
    for (std::size_t i = 0; i < stroke.points.size(); ++i)
      paint_segment(labels, stroke, stroke.points[i > 0 ? i - 1 : 0], stroke.points[i]);
  }
  return painted;
}

}  // namespace ks

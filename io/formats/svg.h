#pragma once

#include <memory>
#include <span>

#include "core/paint/colours.h"
#include "core/tracking/tracks.h"

namespace ks::io {

struct SvgText {
  enum class Anchor : std::uint8_t { start, middle, end };

  double size = 12;
  Rgb colour{};
  bool bold = false;
  Anchor anchor = Anchor::start;
  bool monospaced = false;
};

// A drawing on a page, with real text and lines.
class Svg {
 public:
  // The page is `scale` px for each unit of the drawing.
  explicit Svg(Size page, Rgb background = {255, 255, 255}, double scale = 1);
  Svg(const Svg&) = delete;
  Svg& operator=(const Svg&) = delete;
  ~Svg();

  // `place` is on the baseline. Whatever the words hold, they stay text.
  void text(Point place, std::string_view words, const SvgText& style = {});
  void line(std::span<const Point> points, Rgb colour, double width);
  void box(Point corner, Point size, Rgb colour);
  void polygon(std::span<const Point> corners, Rgb colour);
  // `png` holds the bytes of a PNG file, which is stretched to that size.
  void picture(Point corner, Point size, std::string_view png);
  // These two change the element that was drawn last.
  void fade(double opacity);
  void clip(Point corner, Point size);

  std::string file() const;

 private:
  struct Document;
  std::unique_ptr<Document> document_;
};

}  // namespace ks::io

#include "io/results/figure_writer.h"

#include "core/base/overloaded.h"
#include "io/formats/svg.h"
#include "io/results/picture_encoders.h"

namespace ks::io {
namespace {

Point corner_of(const Footprint& area) {
  return {area.left, area.top};
}

Point extent_of(const Footprint& area) {
  return {area.right - area.left, area.bottom - area.top};
}

void add_shape(Svg& svg, const Figure::Shape& shape) {
  std::visit(
      Overloaded{
          [&](const Figure::Polygon& polygon) { svg.polygon(polygon.corners, shape.colour); },
          [&](const Figure::Polyline& line) { svg.line(line.points, shape.colour, line.width); },
          [&](const Figure::Text& text) {
            svg.text(text.start, text.words,
                     {.size = text.size, .colour = shape.colour, .bold = text.bold, .monospaced = text.code});
          },
          [&](const Figure::Picture& picture) {
            svg.picture(corner_of(picture.area), extent_of(picture.area), png_of(picture.pixels));
          }},
      shape.form);
  if (shape.opacity < 1) svg.fade(shape.opacity);
  if (shape.clip) svg.clip(corner_of(*shape.clip), extent_of(*shape.clip));
}

}  // namespace

std::string encode_figure(const Figure& figure) {
  if (figure.picture) return png_of(figure.picture);
  Svg svg(figure.size, figure.background, figure.scale);
  for (const Figure::Shape& shape : figure.shapes) add_shape(svg, shape);
  return svg.file();
}

}  // namespace ks::io

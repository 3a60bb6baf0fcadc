#include "core/results/class_map.h"

#include <fmt/core.h>

#include "core/paint/view_painter.h"
#include "core/results/layer.h"

namespace ks {

Buffer ClassMap::paint(const Result& result, Size /*input*/) const {
  return paint_view(result, result.backdrop, {});
}

Buffer ClassMap::paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const {
  const Pixels classes = result.outputs.at(0).pixels();
  return map_colours(input, [&](int x, int y, Rgb colour) {
    return classes(x, y) == 0 ? colour : blend(colour, class_colour(classes(x, y)), view.class_opacity);
  });
}

void ClassMap::write_table(const Result& result, const WriteText& write) const {
  LabelMap bytes;
  bytes.last_ordered = UINT8_MAX;
  write("class,pixels\n");
  for (const CodeHistogram::Bar& bar : code_histogram(bytes, result.outputs.at(0)).bars)
    write(fmt::format("{},{}\n", bar.code, bar.count));
}

std::string ClassMap::describe(const Shape& values) const {
  return fmt::format("{} × {} px of classes", values.width, values.height);
}

std::optional<Layer> ClassMap::adopt(const Buffer& values, const Layer& /*own*/) const {
  if (values.shape().channels != 1 || values.shape().type != ValueType::u8) return std::nullopt;
  return Layer{values, *this, values.shape().size()};
}

}  // namespace ks

#include "core/results/labels.h"

#include <fmt/core.h>

#include "core/paint/view_painter.h"
#include "core/results/layer.h"
#include "core/results/summary.h"

namespace ks {

Buffer LabelMap::paint(const Result& result, Size /*input*/) const {
  const Buffer& labels = result.outputs.at(0);
  Buffer picture({labels.shape().width, labels.shape().height, 3});
  const MutablePixels pixels = picture.mutable_pixels();
  with_label_view(labels, [&](auto codes) {
    for (int y = 0; y < codes.height; ++y) {
      for (int x = 0; x < codes.width; ++x) set_colour(pixels, x, y, label_colour(*this, codes(x, y)));
    }
  });
  return picture;
}

Buffer LabelMap::paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const {
  Buffer picture = paint(result, input.shape().size());
  if (!view.lit_code) return picture;
  with_label_view(result.outputs.front(), [&, lit = *view.lit_code](auto codes) {
    picture = map_colours(picture, [&](int x, int y, Rgb colour) {
      return codes(x, y) == lit ? Rgb{255, 255, 255} : blend({}, colour, brightness_of_unlit_codes);
    });
  });
  return picture;
}

void LabelMap::summarise(const Result& result, const Download& download, bool inspecting,
                         ResultSummary& summary) const {
  if (!inspecting) return;
  summary.labels = download(result.outputs.front());
  summary.codes = code_histogram(*this, summary.labels);
}

void LabelMap::write_table(const Result& result, const WriteText& write) const {
  write("code,count\n");
  const CodeHistogram codes = code_histogram(*this, result.outputs.front());
  const auto write_row = [&](std::uint32_t code, std::uint32_t count) {
    write(fmt::format("{},{}\n", code, count));
  };
  if (last_ordered > UINT16_MAX) {
    for (const CodeHistogram::Bar& bar : codes.bars) write_row(bar.code, bar.count);
  } else {
    for (std::uint32_t code = 0; code <= last_label(); ++code) write_row(code, codes.count_of(code));
  }
}

std::string LabelMap::describe(const Shape& values) const {
  return fmt::format("{} × {} px of codes", values.width, values.height);
}

std::optional<Layer> LabelMap::adopt(const Buffer& values, const Layer& /*own*/) const {
  if (values.shape().channels != 1 || values.shape().type == ValueType::f32) return std::nullopt;
  return Layer{values, *this, values.shape().size()};
}

}  // namespace ks

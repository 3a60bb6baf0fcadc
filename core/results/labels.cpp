#include "core/results/labels.h"

#include <fmt/core.h>

#include "core/base/error.h"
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

Size LabelMap::grid(Size picture) const {
  return regions > 1 ? Size{divide_up(picture.width, regions), divide_up(picture.height, regions)} : Size{};
}

Buffer LabelMap::descriptor(const Buffer& values) const {
  constexpr std::int64_t longest = 1 << 20;
  const std::int64_t codes = std::int64_t{last_label()} + 1;
  if (codes * regions * regions > longest)
    throw Error(
        fmt::format("a row would have {} values, and the limit is {}; use a uniform mapping, or fewer "
                    "samples or regions",
                    codes * regions * regions, longest));
  Buffer row({regions, regions, static_cast<int>(codes), ValueType::f32});
  const View<float> shares = row.view<float>();
  const Size side{divide_up(values.shape().width, regions), divide_up(values.shape().height, regions)};
  for (int y = 0; y < regions; ++y) {
    std::fill_n(shares.row(y), shares.row_values(), 0.0F);
    for (int x = 0; x < regions; ++x) {
      const CodeHistogram counts = code_histogram(
          *this, values, {x * side.width, y * side.height, (x + 1) * side.width, (y + 1) * side.height});
      for (const CodeHistogram::Bar& bar : counts.bars)
        shares(x, y, static_cast<int>(bar.code)) = static_cast<float>(1.0 * bar.count / counts.total);
    }
  }
  return row;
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

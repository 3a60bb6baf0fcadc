#include "core/results/detections.h"

#include "core/paint/view_painter.h"
#include "core/results/layer.h"
#include "core/results/summary.h"

namespace ks {
namespace {

// Paints a frame that lies from `from` to `to` px inside the box's edge.
void paint_frame(MutablePixels picture, const Box& box, int from, int to, Rgb colour) {
  const Box inner{box.x + to, box.y + to, box.width - 2 * to, box.height - 2 * to};
  for (int y = box.y + from; y < box.y + box.height - from; ++y) {
    for (int x = box.x + from; x < box.x + box.width - from; ++x) {
      if (inner.contains(x, y)) x += inner.width;
      if (picture.contains(x, y)) set_colour(picture, x, y, colour);
    }
  }
}

Buffer with_boxes(const Buffer& under, const Buffer& boxes) {
  Buffer picture = map_colours(under, [](int /*x*/, int /*y*/, Rgb colour) { return colour; });
  const int pen = std::max(2, std::min(under.shape().width, under.shape().height) / 300);
  const std::vector<Detection> found = detections_in(boxes);
  for (const Detection& each : found) paint_frame(picture.mutable_pixels(), each.box, -1, pen + 1, {});
  for (const Detection& each : found)
    paint_frame(picture.mutable_pixels(), each.box, 0, pen, okabe_ito::yellow);
  return picture;
}

}  // namespace

Buffer Detections::drawn_values(const Result& result, bool /*normalised*/) const {
  return result.outputs.at(boxes_output);
}

Buffer Detections::paint(const Result& result, Size /*input*/) const {
  return with_boxes(result.backdrop, result.outputs.at(boxes_output));
}

Buffer Detections::paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const {
  return with_boxes(recoloured(input, view.colour_map), result.outputs.at(boxes_output));
}

void Detections::summarise(const Result& result, const Download& download, bool inspecting,
                           ResultSummary& summary) const {
  summary.detections =
      detections_in(download(result.outputs.at(boxes_output)), download(result.outputs.at(windows_output)));
  if (inspecting) summary.scores = download(result.outputs.at(scores_output));
}

std::vector<int> Detections::value_axes(const Buffer& values) const {
  return {static_cast<int>(detections_in(values).size()), box_values};
}

std::optional<Layer> Detections::adopt(const Buffer& /*values*/, const Layer& /*own*/) const {
  return std::nullopt;
}

std::vector<Detection> detections_in(const Buffer& boxes, const Buffer& windows) {
  const auto rows = boxes.view<const float>();
  std::vector<Detection> found;
  for (int i = 0; i < rows.height && rows(2, i) > 0; ++i) {
    const auto whole = [&](int column) { return static_cast<int>(rows(column, i)); };
    found.push_back({{whole(0), whole(1), whole(2), whole(3)}, rows(4, i)});
    if (!windows) continue;
    found.back().column = windows.view<const int>()(i, 0);
    found.back().row = windows.view<const int>()(i, 1);
  }
  return found;
}

void store_detections(std::span<const Detection> found, std::span<const Buffer> outputs) {
  const auto rows = outputs[Detections::boxes_output].view<float>();
  const auto windows = outputs[Detections::windows_output].view<int>();
  for (int i = 0; i < rows.height; ++i) {
    const Detection each = i < std::ssize(found) ? found[i] : Detection{};
    std::ranges::copy(std::array{each.box.x, each.box.y, each.box.width, each.box.height}, rows.row(i));
    rows(4, i) = each.score;
    windows(i, 0) = each.column;
    windows(i, 1) = each.row;
  }
}

}  // namespace ks

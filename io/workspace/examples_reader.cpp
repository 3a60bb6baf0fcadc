#include "io/workspace/examples_reader.h"

#include "io/file/paths.h"
#include "io/workspace/assets.h"
#include "io/workspace/stage_reader.h"
#include "platform/paths.h"

namespace ks::io {
namespace {

std::vector<JsonNode> marks_under(const JsonNode& picture, std::string_view key) {
  const std::optional<JsonNode> list = picture.find(key);
  return list ? list->items(0, max_marks) : std::vector<JsonNode>{};
}

std::vector<Box> boxes_under(const JsonNode& picture, std::string_view key) {
  std::vector<Box> boxes;
  for (const JsonNode& box : marks_under(picture, key)) {
    const std::vector<JsonNode> four = box.items(4, 4);
    boxes.push_back({four[0].as_int(-max_side, max_side), four[1].as_int(-max_side, max_side),
                     four[2].as_int(1, max_side), four[3].as_int(1, max_side)});
  }
  return boxes;
}

BrushStroke stroke_in(const JsonNode& node) {
  node.allow_only({"class", "radius", "points"});
  BrushStroke stroke{node["class"].as_int(0, UINT8_MAX), node["radius"].as_double(0.5, max_brush)};
  for (const JsonNode& point : node["points"].items(1, max_marks)) {
    const std::vector<JsonNode> both = point.items(2, 2);
    stroke.points.push_back({both[0].as_double(-1, 2 * max_side), both[1].as_double(-1, 2 * max_side)});
  }
  return stroke;
}

}  // namespace

SourceOptions reading_in(const JsonNode& root) {
  SourceOptions options;
  root.read("stored_order", options.selection.stored_order);
  if (const std::optional<JsonNode> series = root.find("series"))
    options.selection.series = series->as_int(0, std::numeric_limits<int>::max());
  if (const std::optional<JsonNode> channel = root.find("channel"))
    options.selection.channel = channel->as_int(0, std::numeric_limits<int>::max());
  if (const std::optional<JsonNode> levels = root.find("levels")) {
    const std::vector<JsonNode> ends = levels->items(2, 2);
    constexpr double largest = std::numeric_limits<double>::max();
    const Levels window{ends[0].as_double(-largest, largest), ends[1].as_double(-largest, largest)};
    if (window.low >= window.high) levels->fail("must rise");
    options.levels = window;
  }
  if (const std::optional<JsonNode> crop = root.find("crop")) {
    const std::vector<JsonNode> four = crop->items(4, 4);
    options.crop = {four[0].as_int(0, max_side),
                    four[1].as_int(0, max_side),
                    {four[2].as_int(1, max_side), four[3].as_int(1, max_side)}};
  }
  return options;
}

Examples examples_in(const JsonNode& node, const std::filesystem::path& folder) {
  Examples examples;
  for (const JsonNode& each : node.items(0, max_marked_pictures)) {
    each.allow_only({"file", "sample", "frame", "levels", "series", "channel", "stored_order", "objects",
                     "mistakes", "strokes", "background"});
    MarkedPicture picture{.file = {},
                          .reading = reading_in(each),
                          .objects = boxes_under(each, "objects"),
                          .mistakes = boxes_under(each, "mistakes")};
    if (const std::optional<JsonNode> file = each.find("file"))
      picture.file = platform::resolved(path_in(*file, folder));
    if (const std::optional<JsonNode> sample = each.find("sample"))
      picture.file = platform::resolved(path_in(*sample, samples_folder()));
    each.read("frame", picture.frame, 0, 1e9);
    each.read("background", picture.is_background);
    for (const JsonNode& stroke : marks_under(each, "strokes")) picture.strokes.push_back(stroke_in(stroke));
    examples.push_back(std::move(picture));
  }
  return examples;
}

}  // namespace ks::io

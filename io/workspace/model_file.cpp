#include "io/workspace/model_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/learning/pyramid.h"
#include "io/file/input_file.h"
#include "io/file/text_file.h"
#include "io/workspace/stage_reader.h"

namespace ks::io {
namespace {

constexpr double largest_number = 1e12;

Size size_in(const JsonNode& node, int least, Size most) {
  const std::vector<JsonNode> both = node.items(2, 2);
  return {both[0].as_int(least, most.width), both[1].as_int(least, most.height)};
}

Detector detector_in(const JsonNode& node) {
  node.allow_only({"features", "cell", "bins", "cells", "object", "smallest", "unit", "bias", "weights"});
  Detector detector;
  WindowLayout& layout = detector.layout;
  layout.features = static_cast<Features>(node["features"].index_in(feature_names));
  layout.cell = node["cell"].as_int(WindowLayout::least_cell, WindowLayout::max_cell);
  layout.bins = node["bins"].as_int(2, WindowLayout::max_bins);
  const int most_cells = WindowLayout::max_side / layout.cell;
  layout.cells = size_in(node["cells"], 2, {most_cells, most_cells});
  if (layout.length() > WindowLayout::max_length)
    node.fail(fmt::format("has more features than the limit of {}", WindowLayout::max_length));
  detector.object = size_in(node["object"], 2, layout.pixels());
  detector.smallest = node["smallest"].as_int(least_searched_height, max_side);
  detector.unit = static_cast<float>(node["unit"].as_double(0, largest_number));
  detector.bias = static_cast<float>(node["bias"].as_double(-largest_number, largest_number));
  for (const JsonNode& weight : node["weights"].items(layout.length(), layout.length()))
    detector.weights.push_back(static_cast<std::int8_t>(weight.as_int(-INT8_MAX, INT8_MAX)));
  return detector;
}

Classifier classifier_in(const JsonNode& node) {
  node.allow_only({"features", "window", "cell", "bins", "radius", "classes"});
  Classifier classifier{
      {static_cast<Features>(node["features"].index_in(feature_names)),
       size_in(node["window"], WindowLayout::least_side, {WindowLayout::max_side, WindowLayout::max_side}),
       node["cell"].as_int(WindowLayout::least_cell, WindowLayout::max_cell),
       node["bins"].as_int(2, WindowLayout::max_bins),
       node["radius"].as_double(RowSettings::least_radius, RowSettings::max_radius)}};
  for (const JsonNode& each : node["classes"].items(2, JsonNode::max_bytes)) {
    each.allow_only({"label", "bias", "weights"});
    LinearClass read{each["label"].as_string(), {}, each["bias"].as_double(-largest_number, largest_number)};
    for (const JsonNode& weight : each["weights"].items(1, JsonNode::max_bytes))
      read.weights.push_back(weight.as_double(-largest_number, largest_number));
    classifier.classes.push_back(std::move(read));
  }
  return classifier;
}

TextureModel textures_in(const JsonNode& node) {
  node.allow_only({"window", "unit", "classes"});
  TextureModel textures{node["window"].as_int(TextureModel::least_window, TextureModel::max_window),
                        node["unit"].as_double(0, largest_number)};
  if (textures.window % 2 == 0) node["window"].fail("must be odd");
  for (const JsonNode& each : node["classes"].items(2, TextureModel::max_classes)) {
    each.allow_only({"label", "bias", "weights", "shares"});
    TextureClass read{each["label"].as_int(1, UINT8_MAX),
                      each["bias"].as_int(-TextureClass::max_bias, TextureClass::max_bias)};
    const std::vector<JsonNode> weights = each["weights"].items(texture_bins, texture_bins);
    const std::vector<JsonNode> shares = each["shares"].items(texture_bins, texture_bins);
    for (int bin = 0; bin < texture_bins; ++bin) {
      read.weights[bin] = weights[bin].as_int(-TextureClass::max_weight, TextureClass::max_weight);
      read.shares[bin] = static_cast<float>(shares[bin].as_double(0, 1));
    }
    textures.classes.push_back(read);
  }
  return textures;
}

}  // namespace

Model model_in(const JsonNode& node) {
  check_version(node, model_version);
  if (!node.find("detector") && !node.find("classifier") && !node.find("texture"))
    node.fail("is no model: it has no \"detector\", \"classifier\" or \"texture\"");
  node.allow_only({"format_version", "origin", "detector", "classifier", "texture"});
  Model model;
  node.read("origin", model.origin);
  if (const std::optional<JsonNode> part = node.find("detector")) model.detector = detector_in(*part);
  if (const std::optional<JsonNode> part = node.find("classifier")) model.classifier = classifier_in(*part);
  if (const std::optional<JsonNode> part = node.find("texture")) model.texture = textures_in(*part);
  return model;
}

std::string format_model(const Model& model) {
  using Object = nlohmann::ordered_json;
  const auto name_of = [](Features features) { return feature_names.at(static_cast<std::size_t>(features)); };
  Object json{{"format_version", model_version}};
  if (!model.origin.empty()) json["origin"] = model.origin;
  if (const std::optional<Detector>& detector = model.detector) {
    const WindowLayout& layout = detector->layout;
    json["detector"] = {{"features", name_of(layout.features)},
                        {"cell", layout.cell},
                        {"bins", layout.bins},
                        {"cells", {layout.cells.width, layout.cells.height}},
                        {"object", {detector->object.width, detector->object.height}},
                        {"smallest", detector->smallest},
                        {"unit", detector->unit},
                        {"bias", detector->bias},
                        {"weights", detector->weights}};
  }
  if (const std::optional<Classifier>& classifier = model.classifier) {
    const RowSettings& rows = classifier->rows;
    json["classifier"] = {{"features", name_of(rows.features)},
                          {"window", {rows.window.width, rows.window.height}},
                          {"cell", rows.cell},
                          {"bins", rows.bins},
                          {"radius", rows.radius}};
    for (const LinearClass& each : classifier->classes)
      json["classifier"]["classes"].push_back(
          {{"label", each.label}, {"bias", each.bias}, {"weights", each.weights}});
  }
  if (const std::optional<TextureModel>& textures = model.texture) {
    json["texture"] = {{"window", textures->window}, {"unit", textures->unit}};
    for (const TextureClass& each : textures->classes)
      json["texture"]["classes"].push_back(
          {{"label", each.label}, {"bias", each.bias}, {"weights", each.weights}, {"shares", each.shares}});
  }
  return json.dump(-1, ' ', false, Object::error_handler_t::replace) + '\n';
}

ModelRef read_model(const std::filesystem::path& path) {
  Model model = naming_file(path, [&] { return model_in(JsonNode(read_text(path))); });
  model.file = path;
  model.origin.clear();
  return std::make_shared<const Model>(std::move(model));
}

void check_model_suits(const Model& model, MarkSort sort) {
  if (sort == MarkSort::boxes ? model.detector.has_value() : model.texture.has_value()) return;
  throw Error(fmt::format("{}: it holds no {}; it is for 'kernelscope {}'", model.file.string(),
                          sort == MarkSort::boxes ? "detector" : "textures",
                          model.detector  ? "detect"
                          : model.texture ? "texture"
                                          : "classify"));
}

ModelRef read_model(const std::filesystem::path& path, MarkSort sort) {
  ModelRef model = read_model(path);
  check_model_suits(*model, sort);
  return model;
}

void write_model(OutputFile& file, Model model) {
  model.origin.clear();
  const std::string text = format_model(model);
  if (text.size() > JsonNode::max_bytes)
    throw Error(fmt::format(
        "{}: the model would be larger than the limit of {} MB; use a smaller window or a larger cell",
        file.path().string(), JsonNode::max_bytes >> 20));
  file.write(text);
}

}  // namespace ks::io

#include "io/workspace/exercise_file.h"

#include "io/file/input_file.h"
#include "io/file/text_file.h"
#include "io/workspace/assets.h"
#include "io/workspace/stage_reader.h"
#include "io/workspace/workspace_file.h"
#include "platform/paths.h"

namespace ks::io {
namespace {

constexpr std::size_t max_trials_of_a_kind = 8;
constexpr int max_exercise_side = 2048;

Size exercise_size_in(const JsonNode& node) {
  const std::optional<Size> size = parse_size(node.as_string());
  if (!size || std::min(size->width, size->height) < 1 ||
      std::max(size->width, size->height) > max_exercise_side)
    node.fail("must be WxH, with sides from 1 to " + std::to_string(max_exercise_side));
  return *size;
}

}  // namespace

workbench::Exercise parse_exercise(std::string_view text, const std::filesystem::path& folder,
                                   const Registry& operations) {
  const JsonNode root(text);
  check_version(root, exercise_version);
  root.allow_only({"format_version", "title", "task", "starter", "sample", "input", "equals", "grey",
                   "within", "sizes", "sliders", "limits"});
  workbench::Exercise exercise{root["title"].as_string(), root["task"].as_string(),
                               kernel_in(root["starter"], folder)};
  const std::optional<JsonNode> input = root.find("input");
  const std::optional<JsonNode> sample = root.find("sample");
  exercise.picture = input ? path_in(*input, folder)
                           : asset("samples") / (sample ? path_in(*sample, "").filename() : "camera.png");
  exercise.right = {stage_in(root["equals"], {folder, operations})};
  if (exercise.right.front().parameters.operation().tracks_points) root["equals"].fail("must give a picture");
  root.read("grey", exercise.grey);
  root.read("within", exercise.within, 0, 255);
  exercise.sizes = {{512, 512}, {131, 77}, {33, 200}};
  if (const std::optional<JsonNode> sizes = root.find("sizes")) {
    exercise.sizes.clear();
    for (const JsonNode& size : sizes->items(1, max_trials_of_a_kind))
      exercise.sizes.push_back(exercise_size_in(size));
  }
  const std::optional<JsonNode> settings = root.find("sliders");
  for (const JsonNode& setting :
       settings ? settings->items(1, max_trials_of_a_kind) : std::vector<JsonNode>()) {
    std::map<std::string, double>& values = exercise.sliders.emplace_back();
    for (const std::string& name : setting.keys()) values[name] = setting[name].as_double(-1e9, 1e9);
  }
  if (!settings) exercise.sliders.emplace_back();
  if (const std::optional<JsonNode> limits = root.find("limits")) {
    limits->allow_only(workbench::measure_names);
    for (std::size_t i = 0; i < workbench::measure_names.size(); ++i) {
      if (const std::optional<JsonNode> limit = limits->find(workbench::measure_names[i]))
        exercise.limits[static_cast<workbench::Measure>(i)] = limit->as_double(0, 1e9);
    }
  }
  return exercise;
}

workbench::Exercise read_exercise(const std::filesystem::path& path, const Registry& operations) {
  workbench::Exercise exercise =
      naming_file(path, [&] { return parse_exercise(read_text(path), folder_of(path), operations); });
  exercise.starter.exercise = platform::absolute(path);
  return exercise;
}

}  // namespace ks::io

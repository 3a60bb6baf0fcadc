#include "io/workspace/stage_reader.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "io/file/paths.h"
#include "io/kernels/kernel_files.h"
#include "io/workspace/assets.h"
#include "io/workspace/model_file.h"
#include "platform/paths.h"
#include "workbench/run/operation.h"

namespace ks::io {

namespace fs = std::filesystem;

namespace {

void read_value(const JsonNode& node, const Field& field, const fs::path& folder, Parameters& parameters) {
  if (field.holds<fs::path>()) {
    parameters.set(field, path_in(node, folder));
  } else if (field.holds<ModelRef>()) {
    parameters.set(field, node.is_object()
                              ? std::make_shared<const Model>(model_in(node))
                              : read_model(path_in(node, folder), parameters.operation().learns_from));
  } else if (field.holds<bool>()) {
    parameters.set(field, node.as_bool());
  } else {
    parameters.parse(field.name, node.as_typed());
  }
}

OperationRef operation_in(const JsonNode& stage, const Surroundings& around) {
  const std::optional<JsonNode> kernel = stage.find("kernel");
  if (!kernel) return around.operations.find(stage["op"].as_string());
  KernelFile file = kernel_in(*kernel, around.folder);
  if (const std::optional<JsonNode> exercise = stage.find("exercise"))
    file.exercise = path_in(*exercise, around.folder);
  return workbench::make_kernel_operation(std::move(file));
}

}  // namespace

void check_version(const JsonNode& root, int newest) {
  const int version = root["format_version"].as_int(1, 1'000'000);
  if (version <= newest) return;
  throw Error(fmt::format(
      "a newer KernelScope saved it, as format {}, and this one reads up to {}; update KernelScope", version,
      newest));
}

// A name that is not UTF-8 is kept as a list of its bytes.
fs::path path_in(const JsonNode& node, const fs::path& folder) {
  constexpr std::size_t longest = 4096;
  std::string name;
  if (node.is_list()) {
    for (const JsonNode& byte : node.items(1, longest)) name += static_cast<char>(byte.as_int(1, 255));
  } else {
    name = node.as_string();
  }
  if (name.empty() || name.size() > longest || name.find('\0') != std::string::npos)
    node.fail("must name a file");
  return platform::normal(platform::joined(folder, name));
}

KernelFile kernel_in(const JsonNode& node, const fs::path& folder) {
  if (!node.is_object()) {
    const fs::path path = path_in(node, folder);
    if (extension_of(path) != kernel_extension) node.fail("must name a .cu file");
    KernelFile copy = read_kernel(path);
    copy.path.clear();
    return copy;
  }
  node.allow_only({"name", "text", "headers", "file", "exercise", "bundled_exercise"});
  KernelFile file{fs::path(node["name"].as_string()).filename().string(), node["text"].as_string()};
  if (const std::optional<JsonNode> headers = node.find("headers")) {
    for (const std::string& name : headers->keys()) file.headers[name] = (*headers)[name].as_string();
  }
  if (const std::optional<JsonNode> path = node.find("file")) {
    file.path = path_in(*path, folder);
    if (extension_of(file.path) != kernel_extension) path->fail("must name a .cu file");
  }
  if (const std::optional<JsonNode> exercise = node.find("exercise"))
    file.exercise = path_in(*exercise, folder);
  if (const std::optional<JsonNode> exercise = node.find("bundled_exercise"))
    file.exercise = path_in(*exercise, exercises_folder());
  return file;
}

Stage stage_in(const JsonNode& node, const Surroundings& around) {
  node.allow_only({"op", "kernel", "exercise", "parameters", "enabled"});
  try {
    Stage stage{Parameters(operation_in(node, around))};
    node.read("enabled", stage.enabled);
    if (const std::optional<JsonNode> values = node.find("parameters")) {
      for (const std::string& name : values->keys()) {
        if (const std::optional<JsonNode> value = values->find(name))
          read_value(*value, stage.parameters.operation().field(name), around.folder, stage.parameters);
      }
    }
    return stage;
  } catch (const UsageError& error) {
    node.fail(fmt::format("is wrong: {}", error.what()));
  }
}

}  // namespace ks::io

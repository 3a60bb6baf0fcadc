#include "io/results/benchmark_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "io/file/input_file.h"
#include "io/file/text_file.h"
#include "io/formats/json_node.h"

namespace ks::io {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) {
  return std::round(value * 1000) / 1000;
}

Json to_json(const BenchmarkRow& row) {
  Json json{{"op", row.operation},
            {"variant", row.variant},
            {"flags", row.flags},
            {"width", row.size.width},
            {"height", row.size.height},
            {"channels", row.channels},
            {"median_us", rounded(row.warm.median)},
            {"p95_us", rounded(row.warm.p95)},
            {"upload_us", rounded(row.upload)},
            {"download_us", rounded(row.download)},
            {"on_gpu", row.on_gpu},
            {"oracle", row.is_oracle}};
  if (row.cold.median > 0) {
    json["cold_median_us"] = rounded(row.cold.median);
    json["cold_p95_us"] = rounded(row.cold.p95);
  }
  if (row.warm_copy > 0) json["copy_us"] = rounded(row.warm_copy);
  if (row.cold_copy > 0) {
    json["cold_copy_us"] = rounded(row.cold_copy);
    json["cold_ratio_to_copy"] = rounded(row.cold.median / row.cold_copy);
    json["bytes"] = row.bytes;
    json["cold_gb_per_s"] = rounded(row.cold_gigabytes_per_second());
  }
  if (row.differing) json["differing"] = *row.differing;
  return json;
}

Json to_json(const WindowSpeed& window) {
  return {{"display", window.display_path},
          {"variant", window.variant},
          {"width", window.picture.width},
          {"height", window.picture.height},
          {"first_frame_ms", rounded(window.first_frame)},
          {"change_to_texture_median_ms", rounded(window.change_to_texture.median)},
          {"change_to_texture_p95_ms", rounded(window.change_to_texture.p95)},
          {"draw_median_ms", rounded(window.draw.median)},
          {"draw_p95_ms", rounded(window.draw.p95)},
          {"idle_cpu_percent", rounded(window.idle_percent)},
          {"shown_compute_us", rounded(window.shown_compute)},
          {"bench_compute_us", rounded(window.bench_compute)}};
}

BenchmarkRow row_in(const JsonNode& node) {
  constexpr double most = 1e12;
  const auto amount = [&](const char* key) {
    double value = 0;
    node.read(key, value, 0, most);
    return value;
  };
  BenchmarkRow row{.operation = node["op"].as_string(),
                   .variant = node["variant"].as_string(),
                   .flags = "",
                   .size = {node["width"].as_int(1, max_side), node["height"].as_int(1, max_side)},
                   .channels = 1,
                   .warm = {node["median_us"].as_double(0.001, most), amount("p95_us")},
                   .cold = {amount("cold_median_us"), amount("cold_p95_us")},
                   .upload = amount("upload_us"),
                   .download = amount("download_us"),
                   .warm_copy = amount("copy_us"),
                   .cold_copy = amount("cold_copy_us"),
                   .bytes = static_cast<std::int64_t>(amount("bytes"))};
  // Files that lack these keys have only built-in variants and peers, whose names tell.
  row.on_gpu = row.variant.starts_with("cuda");
  row.is_oracle = row.variant == "cpu-serial";
  node.read("on_gpu", row.on_gpu);
  node.read("oracle", row.is_oracle);
  node.read("flags", row.flags);
  node.read("channels", row.channels, 1, 4);
  if (node.find("differing")) row.differing = static_cast<std::int64_t>(amount("differing"));
  return row;
}

BenchmarkReport report_in(const JsonNode& root) {
  constexpr int most = 1'000'000;
  BenchmarkReport report;
  for (const JsonNode& row : root["results"].items(1, most)) report.rows.push_back(row_in(row));
  const JsonNode hardware = root["hardware"];
  report.hardware = {hardware["cpu"].as_string(), hardware["instruction_set"].as_string(),
                     hardware["threads"].as_int(1, most), ""};
  hardware.read("gpu", report.hardware.gpu);
  return report;
}

}  // namespace

std::string benchmark_json(const BenchmarkReport& report) {
  const Hardware& hardware = report.hardware;
  Json json{{"hardware",
             {{"cpu", hardware.cpu},
              {"instruction_set", hardware.instruction_set},
              {"threads", hardware.threads},
              {"gpu", hardware.gpu}}},
            {"results", Json::array()}};
  for (const BenchmarkRow& row : report.rows) json["results"].push_back(to_json(row));
  if (report.window) json["window"] = to_json(*report.window);
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

BenchmarkReport parse_benchmark(std::string_view json) {
  try {
    return report_in(JsonNode(json));
  } catch (const Error& error) {
    throw Error(fmt::format("this is not a saved benchmark ({}); write one with 'kernelscope bench --json'",
                            error.what()));
  }
}

BenchmarkReport read_benchmark(const std::filesystem::path& path) {
  return naming_file(path, [&] { return parse_benchmark(read_text(path)); });
}

}  // namespace ks::io

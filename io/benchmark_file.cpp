#include "io/benchmark_file.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/input_file.h"
#include "io/text_file.h"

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
            {"download_us", rounded(row.download)}};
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
          {"idle_cpu_percent", rounded(window.idle_percent)}};
}

[[noreturn]] void refuse(std::string_view cause) {
  throw Error(
      fmt::format("this is not a saved benchmark ({}); write one with 'kernelscope bench --json'", cause));
}

double amount(const Json& json, const char* key, double least, double most = 1e12) {
  const auto found = json.find(key);
  if (found == json.end() && least == 0) return 0;
  if (found == json.end() || !found->is_number() || *found < least || *found > most) {
    refuse(fmt::format("{} must be a number from {} to {:.0f}", key, least, most));
  }
  return found->get<double>();
}

std::string text(const Json& json, const char* key,
                 const std::optional<std::string>& fallback = std::nullopt) {
  const auto found = json.find(key);
  if (found == json.end() && fallback) return *fallback;
  if (found == json.end() || !found->is_string()) refuse(fmt::format("{} must be a text", key));
  return found->get<std::string>();
}

BenchmarkRow row_from(const Json& json) {
  const auto whole = [&](const char* key, int least, int most) {
    return static_cast<int>(amount(json, key, least, most));
  };
  BenchmarkRow row{.operation = text(json, "op"),
                   .variant = text(json, "variant"),
                   .flags = text(json, "flags", ""),
                   .size = {whole("width", 1, max_side), whole("height", 1, max_side)},
                   .channels = std::max(1, whole("channels", 0, 4)),
                   .warm = {amount(json, "median_us", 0.001), amount(json, "p95_us", 0)},
                   .cold = {amount(json, "cold_median_us", 0), amount(json, "cold_p95_us", 0)},
                   .upload = amount(json, "upload_us", 0),
                   .download = amount(json, "download_us", 0),
                   .warm_copy = amount(json, "copy_us", 0),
                   .cold_copy = amount(json, "cold_copy_us", 0),
                   .bytes = static_cast<std::int64_t>(amount(json, "bytes", 0))};
  if (json.contains("differing")) row.differing = static_cast<std::int64_t>(amount(json, "differing", 0));
  return row;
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
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > 16) refuse("it is nested too deeply");
    return true;
  };
  const Json root = Json::parse(json, limit_depth, /*allow_exceptions=*/false);
  if (root.is_discarded()) refuse("it is not JSON");
  if (!root.contains("results") || !root["results"].is_array() || root["results"].empty())
    refuse("it has no results");
  if (!root.contains("hardware")) refuse("it does not name its hardware");

  const Json& hardware = root["hardware"];
  BenchmarkReport report{.hardware = {.cpu = text(hardware, "cpu"),
                                      .instruction_set = text(hardware, "instruction_set"),
                                      .threads = static_cast<int>(amount(hardware, "threads", 1, 1e6)),
                                      .gpu = text(hardware, "gpu", "")}};
  for (const Json& row : root["results"]) report.rows.push_back(row_from(row));
  return report;
}

BenchmarkReport read_benchmark(const std::filesystem::path& path) {
  return naming_file(path, [&] { return parse_benchmark(read_text(path)); });
}

}  // namespace ks::io

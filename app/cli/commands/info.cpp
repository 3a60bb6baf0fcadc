#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.h"
#include "cpu/bands.h"
#include "engine/bench/ladder.h"
#include "engine/run/variants.h"
#include "io/source/adjusted_source.h"

namespace ks::app {
namespace {

using Json = nlohmann::ordered_json;

void print_json(const Json& json) {
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

// One name is no choice.
std::vector<std::string> choices(const std::vector<std::string>& names) {
  return names.size() > 1 ? names : std::vector<std::string>();
}

void print_choices(std::string_view flag, const std::vector<std::string>& names) {
  int index = 0;
  for (const std::string& name : choices(names))
    fmt::print("{} {}{}{}\n", flag, index++, name.empty() ? "" : "  ", name);
}

void describe_file(const SourceInfo& info, bool as_json) {
  if (as_json) {
    print_json({{"width", info.size.width},
                {"height", info.size.height},
                {"channels", info.channels},
                {"frames", info.frames},
                {"frames_per_second", info.frames_per_second > 0 ? Json(info.frames_per_second) : Json()},
                {"format", info.format},
                {"millimetres_per_pixel",
                 info.millimetres_per_pixel > 0 ? Json(info.millimetres_per_pixel) : Json()},
                {"pixel_aspect", info.pixel_aspect},
                {"steady_rate", info.frame_seconds.empty()},
                {"deep", info.deep},
                {"range", {info.range.low, info.range.high}},
                {"levels", {info.window.low, info.window.high}},
                {"series", choices(info.series_names)},
                {"stack_channels", choices(info.channel_names)}});
    return;
  }
  fmt::print("format    {}\nsize      {}x{} px\nchannels  {} ({})\nframes    {}\n", info.format,
             info.size.width, info.size.height, info.channels, info.channels == 1 ? "grey" : "RGB",
             info.frames);
  if (info.frames_per_second > 0)
    fmt::print("rate      {:.4g} frames a second{}\n", info.frames_per_second,
               info.frame_seconds.empty() ? "" : " on average");
  if (info.millimetres_per_pixel > 0) {
    fmt::print("pixel     {:.4g} x {:.4g} mm\n", info.millimetres_per_pixel,
               info.millimetres_per_pixel * info.pixel_aspect);
  } else if (info.pixel_aspect != 1) {
    fmt::print("pixel     {:.4g} times as high as wide\n", info.pixel_aspect);
  }
  if (info.deep)
    fmt::print("values    {:g} to {:g}\nlevels    {:g}:{:g}\n", info.range.low, info.range.high,
               info.window.low, info.window.high);
  print_choices("--series", info.series_names);
  print_choices("--channel", info.channel_names);
}

void describe_machine(const Registry& operations, bool as_json) {
  const Hardware hardware = engine::this_hardware(cpu::available_threads());
  Json json{{"version", KS_VERSION},
            {"cpu", hardware.cpu},
            {"instruction_set", hardware.instruction_set},
            {"threads", hardware.threads},
            {"gpu", hardware.gpu.empty() ? Json() : Json(hardware.gpu)},
            {"variants", Json::array()},
            {"unavailable", Json::object()}};
  if (!as_json) fmt::print("KernelScope {} on {}\n", KS_VERSION, hardware.describe());
  for (const VariantRef& variant : engine::variants_by_name(operations)) {
    const std::string& name = variant->name;
    const std::string reason = variant->unavailable_reason();
    if (reason.empty()) {
      json["variants"].push_back(name);
    } else {
      json["unavailable"][name] = reason;
    }
    if (!as_json) fmt::print("{:<12} {}\n", name, reason.empty() ? "can run" : "cannot run: " + reason);
  }
  if (as_json) print_json(json);
}

}  // namespace

void info_command(const Arguments& arguments) {
  if (arguments.input.empty()) {
    describe_machine(*arguments.operations, arguments.json);
  } else {
    std::unique_ptr<FrameSource> source = arguments.open_input();
    if (source->info().range_is_partial)
      source = io::with_options(*io::with_whole_range(*source, {}), arguments.reading);
    describe_file(source->info(), arguments.json);
  }
}

}  // namespace ks::app

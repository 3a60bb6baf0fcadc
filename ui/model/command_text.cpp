#include "ui/model/command_text.h"

#include <fmt/core.h>

#include "platform/shell.h"

namespace ks::ui {
namespace {

std::string for_shell(const std::filesystem::path& path) {
  return platform::quoted_for_shell((path.string().starts_with('-') ? "./" : "") +
                                    std::filesystem::path(path).make_preferred().string());
}

std::string command_of(const Operation& operation) {
  const std::shared_ptr<const KernelFile>& file = operation.kernel_file;
  return file ? "kernel " + for_shell(file->path.empty() ? std::filesystem::path(file->name) : file->path)
              : operation.name;
}

std::string flags_of(const Parameters& parameters) {
  if (!parameters.operation().kernel_file) return parameters.flags().empty() ? "" : ' ' + parameters.flags();
  std::string flags;
  for (const Field& field : parameters.operation().fields) {
    if (parameters.get(field) != field.initial.value)
      flags += fmt::format(" --set {}={}", field.name, format_value(field, parameters.get(field)));
  }
  return flags;
}

std::string flags_of_last(const Scene& scene) {
  const Controls& controls = scene.controls;
  std::string flags;
  if (controls.tracking()) {
    flags +=
        " --points " + for_shell(scene.edits.points_file.empty() ? "points.csv" : scene.edits.points_file);
    const FrameRange frames = controls.document.frames_to_track(std::max(scene.frames(), 1));
    if (frames.first > 0) flags += fmt::format(" --from {}", frames.first);
    if (frames.last + 1 < scene.frames()) flags += fmt::format(" --frames {}", frames.last + 1);
  }
  const auto variant = std::ranges::find(scene.variants.choices, controls.variant, &VariantChoice::name);
  if (variant == scene.variants.choices.end() || !variant->unavailable_reason.empty()) return flags;
  if (controls.shown().operation().kernel_file) return flags + " --on " + controls.variant;
  flags += " --variant " + controls.variant;
  if (variant->variant->takes_block() && controls.cuda_block != Size{})
    flags += fmt::format(" --cuda-block {}x{}", controls.cuda_block.width, controls.cuda_block.height);
  return flags;
}

std::string flags_of_first(const Controls& controls, const Operation& operation) {
  std::string flags;
  if (controls.document.convert_to_grey && !operation.needs_grey) flags += " --grey";
  if (const std::optional<Levels>& levels = controls.document.reading.levels)
    flags += fmt::format(" --levels={}:{}", levels->low, levels->high);
  if (const std::optional<Crop>& crop = controls.document.reading.crop)
    flags += fmt::format(" --crop {},{},{}x{}", crop->x, crop->y, crop->size.width, crop->size.height);
  const auto [series, channel, stored_order] = controls.document.reading.selection;
  if (series) flags += fmt::format(" --series {}", *series);
  if (channel) flags += fmt::format(" --channel {}", *channel);
  if (controls.frame > 0 && !controls.tracking()) flags += fmt::format(" --frame {}", controls.frame);
  return flags;
}

// A name for an output that is not that of an input, whichever folder the line is run in.
std::string output_name(const Scene& scene, std::string stem, std::string_view extension) {
  const auto is_input = [&](const std::filesystem::path& name) {
    return name == scene.controls.input.filename() || name == scene.edits.points_file.filename() ||
           name == scene.controls.document.reference.file.filename();
  };
  while (is_input(fmt::format("{}.{}", stem, extension))) stem += "-new";
  return fmt::format("{}.{}", stem, extension);
}

}  // namespace

std::string command_line_for(const Scene& scene) {
  const Controls& controls = scene.controls;
  const Chain chain = controls.shown_chain();
  std::vector<std::string> commands;
  std::string input = for_shell(controls.input);
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Parameters& parameters = chain[i].parameters;
    const bool is_last = i + 1 == chain.size();
    const bool tracking = controls.tracking();
    const std::string output =
        is_last ? output_name(scene, tracking ? "tracks" : "result", tracking ? "csv" : "png")
                : output_name(scene, fmt::format("stage{}", i + 1), tracking ? "avi" : "png");
    std::string& line = commands.emplace_back(fmt::format("{} {} {} -o {}{}", platform::program_for_shell(),
                                                          command_of(parameters.operation()), input, output,
                                                          flags_of(parameters)));
    if (i == 0) line += flags_of_first(controls, parameters.operation());
    if (is_last) line += flags_of_last(scene);
    input = output;
  }
  return platform::in_sequence(commands);
}

}  // namespace ks::ui

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <limits>

#include "app/commands/arguments.h"
#include "app/commands/reading_flags.h"
#include "app/engine/variants.h"
#include "core/error.h"
#include "core/schedule.h"

namespace ks::app {
namespace {

constexpr int no_limit = std::numeric_limits<int>::max();

Size checked_size(const std::string& flag, const std::string& text, Size least, int most) {
  const std::optional<Size> size = parse_size(text);
  if (size && size->width >= least.width && size->height >= least.height && size->width <= most &&
      size->height <= most) {
    return *size;
  }
  throw UsageError(fmt::format("{} must be WxH, from {}x{} to {}x{}, not '{}'", flag, least.width,
                               least.height, most, most, text));
}

// Adds flags to one command. Values are taken as text, so that our own parsers word every error alike.
class Flags {
 public:
  Flags(CLI::App& command, Arguments& arguments) : command_(command), arguments_(arguments) {}

  CLI::Option* text(const std::string& name, const std::string& type, const std::string& help,
                    const std::function<void(const std::string&)>& take) {
    return command_.add_option_function<std::string>(name, take, help)->type_name(type);
  }

  CLI::Option* path(const std::string& name, std::filesystem::path& target, const std::string& help) {
    return text(name, "FILE", help, [name, &target](const std::string& value) {
      if (value.empty()) throw UsageError(name + " is empty; name a file");
      target = value;
    });
  }

  void number(const std::string& name, int& target, int least, int most, const std::string& help) {
    text(name, "N", help, [=, &target](const std::string& value) {
      const std::optional<int> parsed = parse_integer(value);
      if (!parsed || *parsed < least || *parsed > most) {
        throw UsageError(fmt::format("{} must be a whole number from {}{}, not '{}'", name, least,
                                     most == no_limit ? " up" : fmt::format(" to {}", most), value));
      }
      target = *parsed;
    });
  }

  void real(const std::string& name, double& target, double least, double most, const std::string& help) {
    text(name, "X", help, [=, &target](const std::string& value) {
      const std::optional<double> parsed = parse_real(value);
      if (!parsed || *parsed < least || *parsed > most)
        throw UsageError(
            fmt::format("{} must be a number from {} to {}, not '{}'", name, least, most, value));
      target = *parsed;
    });
  }

  void wall_measurements() {
    path("--measurements", arguments_.measurements,
         "Also write the area, strain and thickness of each frame");
    path("--beats", arguments_.beats, "Also write the fractional area change and peak strains of each beat");
    path("--overlay", arguments_.overlay,
         "Also write the clip with the contours drawn on it, as .mp4 or .avi");
    command_.add_flag("--drift-correction", arguments_.drift_correction,
                      "Measure as if each point were back at its start after each beat");
    real("--mm-per-px", arguments_.millimetres_per_pixel, 0.0001, 1000,
         "The width of a pixel. Default: the clip's own, or px.");
    real("--fps", arguments_.frames_per_second, 0.01, 100'000, "Frames a second. Default: the clip's own.");
    real("--landmark", arguments_.landmark_degrees, -360, 360,
         "Where segment 1 of a closed wall starts, in degrees clockwise from the top");
  }

  void either(const std::string& name, const std::string& usual, const std::string& other, bool& is_other,
              const std::string& help) {
    text(name, usual + "|" + other, help, [=, &is_other](const std::string& value) {
      if (value != usual && value != other) {
        throw UsageError(fmt::format("{} must be {} or {}, not '{}'", name, usual, other, value));
      }
      is_other = value == other;
    });
  }

  void fields_of(const Operation& operation, const std::string& group) {
    const Parameters defaults(operation);
    for (const Field& field : operation.fields) {
      const FieldValue value = defaults.get(field);
      const std::string name(field.name);
      std::string help = fmt::format("{}\nTakes {}. Default: {}.", field.help, describe_range(field, value),
                                     format_value(field, value));
      if (field.only_with)
        help += fmt::format(" Only with --{} {}.", field.only_with->field, field.only_with->value);
      text("--" + name, "VALUE", help, [&all = arguments_.fields, name](const std::string& given) {
        all.emplace_back(name, given);
      })->group(group);
    }
  }

  void any_operation() {
    std::vector<std::string_view> names;
    for (const Operation* operation : operations()) names.push_back(operation->name);
    command_.add_option("--op", arguments_.operation, fmt::format("{}", fmt::join(names, ", ")))
        ->type_name("OP");
    points();
    picture();
    for (const Operation* operation : operations())
      fields_of(*operation, fmt::format("With --op {}", operation->name));
  }

  CLI::Option* points() {
    return path("--points", arguments_.points, "Start points: a CSV, or Rodinia's input.txt");
  }

  void picture() {
    command_.add_flag("--grey", arguments_.grey, "Convert to grey first");
    number("--frame", arguments_.frame, 0, no_limit, "The frame of a clip, counted from 0");
    reading();
  }

  void reading() {
    SourceOptions& options = arguments_.reading;
    text("--levels", "LOW:HIGH",
         "The values that become black and white. Default: a deep file's window or range.",
         [&options](const std::string& value) { options.levels = parse_levels(value); });
    text("--crop", "X,Y,WxH", "Use only this part of the picture. Coordinates then count from its corner.",
         [&options](const std::string& value) { options.crop = parse_crop(value); });
  }

  void threads() {
    number("--threads", arguments_.threads, 1, 1024, "CPU threads. Default: one for each core.");
  }

  void variant(const std::string& otherwise) {
    command_
        .add_option("--variant", arguments_.variant,
                    fmt::format("{}\nDefault: {}.", fmt::join(variant_names(), ", "), otherwise))
        ->type_name("NAME");
    threads();
  }

  void cuda_block() {
    text("--cuda-block", "WxH", "The threads in a block of cuda-global and cuda-shared, such as 32x8",
         [&block = arguments_.cuda_block](const std::string& value) {
           block = checked_size("--cuda-block", value, {1, 1}, max_block_threads);
           check_cuda_block(block);
         });
  }

  void json() { command_.add_flag("--json", arguments_.json, "Print JSON"); }

  void display() {
    text("--window-size", "WxH", "The window's size in pixels",
         [&size = arguments_.window_size](const std::string& value) {
           size = checked_size("--window-size", value, {800, 500}, 8192);
         });
    either("--display", "auto", "host-copy", arguments_.host_copy,
           "host-copy does without CUDA-OpenGL interop");
  }

 private:
  CLI::App& command_;
  Arguments& arguments_;
};

CLI::App& add_command(CLI::App& program, Arguments& arguments, Command command, std::string_view name,
                      std::string_view help) {
  CLI::App* added = program.add_subcommand(std::string(name), std::string(help));
  added->preparse_callback([&arguments, command, name](std::size_t /*remaining*/) {
    arguments.command = command;
    if (command == Command::process || command == Command::track) arguments.operation = name;
  });
  return *added;
}

void add_operation(CLI::App& program, Arguments& arguments, const Operation& operation) {
  const Command command = operation.tracks_points ? Command::track : Command::process;
  Flags flags(add_command(program, arguments, command, operation.name, operation.summary), arguments);
  if (operation.tracks_points) {
    flags.path("CLIP", arguments.input, "The clip")->required();
    flags.path("-o,--output", arguments.output, "Where the tracks go")->required();
    flags.points()->required();
    flags.reading();
    flags.number("--from", arguments.first_frame, 0, no_limit, "Leave out the frames before this one");
    flags.number("--frames", arguments.frames, 1, no_limit, "Track only the first N frames of the clip");
    flags.either("--format", "csv", "rodinia", arguments.rodinia_format,
                 "rodinia writes Rodinia's result.txt");
    flags.wall_measurements();
  } else {
    const bool has_rows = operation.name == "hog";
    flags
        .path("IN", arguments.input,
              has_rows ? "A picture, a clip, a folder, or - for a list of paths on standard input"
                       : "A picture, a clip, or a folder of frames")
        ->required();
    flags
        .path("-o,--output", arguments.output,
              std::string(".png or .jpg for the picture, .npy for the values, .avi or .mp4 for every frame") +
                  (has_rows ? ", .csv for a row per image" : ""))
        ->required();
    if (has_rows)
      flags.path("--memory-log", arguments.memory_log,
                 "With rows: also write the GPU's memory around each allocation");
    flags.picture();
    flags.cuda_block();
  }
  flags.variant("the fastest that can run");
  flags.fields_of(operation, "Parameters");
}

void add_run(CLI::App& program, Arguments& arguments) {
  CLI::App& command =
      add_command(program, arguments, Command::run, "run", "Compute a workspace's chain, with no window.");
  Flags flags(command, arguments);
  flags.path("WORKSPACE", arguments.workspace, "A .kscope file")->required();
  flags
      .path("-o,--output", arguments.output,
            "As for the command of the last stage, or a folder for a folder of pictures")
      ->required();
  flags.path("--input", arguments.input, "Another picture, clip or folder, in place of the workspace's own");
  command.add_flag("--values", arguments.values_only, "Fill a folder with .npy files, not with .png");
  flags.variant("the workspace's, if that can run, or else the fastest");
  flags.points();
  flags.either("--format", "csv", "rodinia", arguments.rodinia_format, "rodinia writes Rodinia's result.txt");
  flags.wall_measurements();
}

void add_tools(CLI::App& program, Arguments& arguments) {
  Flags check(add_command(program, arguments, Command::check, "check",
                          "Compare every variant's result with cpu-serial's."),
              arguments);
  check.path("IN", arguments.input, "A picture or a clip. Default: the bundled samples.");
  check.variant("all that can run");
  check.cuda_block();
  check.any_operation();

  CLI::App& bench_command = add_command(program, arguments, Command::bench, "bench", "Time the variants.");
  Flags bench(bench_command, arguments);
  bench.path("IN", arguments.input,
             "A picture or a clip. Default: a tiled photo, from 224x224 to 8192x8192 px.");
  bench.variant("all that can run");
  bench.cuda_block();
  bench.json();
  bench_command
      .add_option_function<std::vector<std::string>>(
          "--image-size",
          [&](const std::vector<std::string>& values) {
            for (const std::string& value : values)
              arguments.image_sizes.push_back(checked_size("--image-size", value, {1, 1}, max_side));
          },
          "Tile the picture to this size. May be repeated.")
      ->type_name("WxH")
      ->allow_extra_args(false);
  bench_command.add_flag("--rgb", arguments.rgb_only, "Leave out the grey tiling where there is an RGB one");
  bench_command.add_flag("--warm", arguments.warm_only, "Leave out the cold cache, which halves the wait");
  bench_command.add_flag("--window", arguments.time_window,
                         "Time the window itself instead. Needs a display.");
  bench.display();
  bench.any_operation();

  Flags info(add_command(program, arguments, Command::info, "info", "Describe a file, or this machine."),
             arguments);
  info.path("FILE", arguments.input, "A picture or a clip");
  info.reading();
  info.json();
}

}  // namespace

std::optional<Arguments> parse_command_line(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App program("See image kernels work. With no command, this opens the window.", "kernelscope");
  program.set_version_flag("--version", "KernelScope " KS_VERSION);
  program.require_subcommand(0, 1);
  for (const Operation* operation : operations()) add_operation(program, arguments, *operation);
  add_run(program, arguments);
  add_tools(program, arguments);

  Flags window(program, arguments);
  window.path("FILE", arguments.input,
              "A picture, a clip, a folder, a workspace or a lesson. Default: a bundled sample.");
  window.path("--screenshot", arguments.screenshot, "Wait for the result, save the window as PNG, and exit");
  window.display();
  window.cuda_block();
  window.variant("the fastest that can run");
  window.any_operation();

  const auto command_name = [&] {
    return program.get_subcommands().empty() ? "" : program.get_subcommands().front()->get_name() + " ";
  };
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see 'kernelscope {}--help'", error.what(), command_name()));
  }
  for (const CLI::Option* option : program.get_options()) {
    if (arguments.command != Command::window && option->count() > 0) {
      throw UsageError(fmt::format("the command comes first: 'kernelscope {}...'", command_name()));
    }
  }
  arguments.check_block_applies();
  return arguments;
}

}  // namespace ks::app

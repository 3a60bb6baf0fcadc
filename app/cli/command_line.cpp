#include <fmt/format.h>

#include "app/cli/arguments.h"
#include "app/cli/flags.h"
#include "app/cli/reading_flags.h"
#include "core/base/error.h"
#include "core/learning/model.h"
#include "core/op/schedule.h"
#include "engine/run/variants.h"

namespace ks::app {
namespace {

constexpr auto required = Flags::Need::required;

Size checked_size(const std::string& flag, const std::string& text, Size least, int most) {
  const std::optional<Size> size = parse_size(text);
  if (size && size->width >= least.width && size->height >= least.height && size->width <= most &&
      size->height <= most) {
    return *size;
  }
  throw UsageError(fmt::format("{} must be WxH, from {}x{} to {}x{}, not '{}'", flag, least.width,
                               least.height, most, most, text));
}

std::string describe_field(const Field& field) {
  std::string help = fmt::format("{}\nTakes {}. Default: {}.", field.help, describe_range(field),
                                 format_value(field, field.initial.value));
  if (field.only_with)
    help += fmt::format(" Only with --{} {}.", field.only_with->field, field.only_with->value);
  return help;
}

// The help and the heading for a flag, from all of the operations that have it.
std::pair<std::string, std::string> describe_flag(const std::string& name,
                                                  std::span<const OperationRef> operations) {
  std::vector<std::string> owners;
  std::vector<std::string> helps;
  for (const OperationRef& operation : operations) {
    const Field* field = operation->find_field(name);
    if (field == nullptr) continue;
    owners.push_back(operation->name);
    helps.push_back(describe_field(*field));
  }
  for (std::size_t i = 0; owners.size() > 1 && i < owners.size(); ++i) helps[i].insert(0, owners[i] + ": ");
  return {fmt::to_string(fmt::join(helps, "\n")), fmt::format("With --op {}", fmt::join(owners, " or "))};
}

// The flags that several commands share.
class CommandFlags : public Flags {
 public:
  CommandFlags(Flags flags, Arguments& arguments) : Flags(std::move(flags)), arguments_(arguments) {}

  void track_outputs() const {
    one_of("--format", {"csv", "rodinia", "napari", "deeplabcut"}, "Write the tracks for that program",
           [&format = arguments_.track_format](int index) { format = static_cast<TrackFormat>(index); });
    path("--measurements", arguments_.measurements,
         "Also write the area, strain and thickness of each frame");
    path("--beats", arguments_.beats,
         "Also write the ejection fraction, peak strains and quality of each beat");
    path("--overlay", arguments_.overlay,
         "Also write the clip with the contours drawn on it, as .mp4 or .avi");
    path("--report", arguments_.report, "Also write one page on the best beat, as .svg");
    number("--ed", 0, no_limit, "The frame of end-diastole, with --es. Default: the beats are found.",
           [&frame = arguments_.end_diastole](int given) { frame = given; });
    number("--es", 0, no_limit, "The frame of end-systole, with --ed",
           [&frame = arguments_.end_systole](int given) { frame = given; });
    one_of("--view", {heart_view_names.begin() + 1, heart_view_names.end()},
           "The view, which names the segments",
           [&view = arguments_.heart_view](int index) { view = static_cast<HeartView>(index + 1); });
    path("--second-view", arguments_.second_view, "A workspace of another apical view, for biplane volumes");
    toggle("--drift-correction", arguments_.drift_correction,
           "Measure as if each point were back at its start after each beat");
    real("--mm-per-px", arguments_.millimetres_per_pixel, 0.0001, 1000,
         "The width of a pixel. Default: the clip's own, or px.");
    real("--fps", arguments_.frames_per_second, 0.01, 100'000, "Frames a second. Default: the clip's own.");
    real("--landmark", arguments_.landmark_degrees, -360, 360,
         "Where segment 1 of a closed wall starts, in degrees clockwise from the top");
  }

  // Adds a flag for each field of the operations. Only the text is stored, and the chosen operation parses it
  // later, so operations may give one flag name different meanings. The command's own flags take precedence.
  void fields_of(std::span<const OperationRef> operations, bool (*is_wanted)(const Field&) = nullptr) const {
    for (const OperationRef& operation : operations) {
      for (const Field& field : operation->fields) {
        if (has("--" + field.name) || (is_wanted != nullptr && !is_wanted(field))) continue;
        const auto [help, group] = describe_flag(field.name, operations);
        text(
            "--" + field.name, "VALUE", help,
            [&all = arguments_.fields, name = field.name](const std::string& given) {
              all.emplace_back(name, given);
            },
            operations.size() > 1 ? group : "Parameters");
      }
    }
  }

  void any_operation() const {
    std::vector<std::string_view> names;
    for (const OperationRef& operation : arguments_.operations->all()) names.push_back(operation->name);
    word("--op", "OP", arguments_.operation, fmt::format("{}", fmt::join(names, ", ")));
    points();
    scribbles();
    picture();
    fields_of(arguments_.operations->all());
  }

  void points(Need need = Need::optional) const {
    path("--points", arguments_.points,
         "Start points: a CSV, x,y pairs, or a file of ImageJ, napari, DeepLabCut or Rodinia", need);
  }

  void scribbles() const {
    path("--scribbles", arguments_.scribbles,
         "A picture of the classes to learn: 0 is unmarked, and 1 to N are classes");
  }

  void picture() const {
    toggle("--grey", arguments_.grey, "Convert to grey first");
    number("--frame", 0, Flags::no_limit, "The frame of a clip, counted from 0",
           [&arguments = arguments_](int frame) {
             arguments.frame = frame;
             arguments.frame_is_given = true;
           });
    reading();
  }

  void reading() const {
    SourceOptions& options = arguments_.reading;
    text("--levels", "LOW:HIGH",
         "The values that become black and white. Default: a deep file's window or range.",
         [&options](const std::string& value) { options.levels = parse_levels(value); });
    text("--crop", "X,Y,WxH", "Use only this part of the picture. Coordinates then count from its corner.",
         [&options](const std::string& value) { options.crop = parse_crop(value); });
    selection();
  }

  void selection() const {
    Selection& selection = arguments_.reading.selection;
    number("--series", 0, Flags::no_limit,
           "Of a file or folder that holds several, counted from 0. 'info' lists them.",
           [&selection](int index) { selection.series = index; });
    number("--channel", 0, Flags::no_limit, "Of a stack that holds several, counted from 0",
           [&selection](int index) { selection.channel = index; });
  }

  void threads() const {
    number("--threads", arguments_.threads, 1, 1024, "CPU threads. Default: one for each core.");
  }

  void variant(const std::string& otherwise) const {
    std::vector<std::string> names;
    for (const VariantRef& each : engine::variants_by_name(*arguments_.operations))
      names.push_back(each->name);
    word("--variant", "NAME", arguments_.variant,
         fmt::format("{}\nDefault: {}.", fmt::join(names, ", "), otherwise));
    threads();
  }

  void cuda_block() const {
    text("--cuda-block", "WxH", "The threads in a block of cuda-global and cuda-shared, such as 32x8",
         [&block = arguments_.cuda_block](const std::string& value) {
           block = checked_size("--cuda-block", value, {1, 1}, max_block_threads);
           check_cuda_block(block);
         });
  }

  void json() const { toggle("--json", arguments_.json, "Print JSON"); }

  void figure() const {
    path("--figure", arguments_.figure, "Wait for the result, save a figure as PNG or SVG, and exit");
    one_of("--figure-of", {ui::figure_names.begin(), ui::figure_names.end()},
           "What the figure shows. Default: pictures.",
           [&of = arguments_.figure_of](int index) { of = static_cast<ui::FigureOf>(index); });
    number("--figure-width", arguments_.figure_width, ui::FigureOptions::least_width,
           ui::FigureOptions::greatest_width, "The figure's width in pixels. Default: 1920.");
    one_of("--figure-theme", {"light", "dark"}, "The figure's colours. Default: light.",
           [&light = arguments_.figure_is_light](int index) { light = index == 0; });
  }

  void display() const {
    text("--window-size", "WxH", "The window's size in pixels",
         [&size = arguments_.window_size](const std::string& value) {
           size = checked_size("--window-size", value, {800, 500}, 8192);
         });
    one_of("--display", {"auto", "host-copy"}, "host-copy does without CUDA-OpenGL interop",
           [&host_copy = arguments_.host_copy](int index) { host_copy = index == 1; });
  }

 private:
  Arguments& arguments_;
};

void add_operation_flags(const CommandFlags& flags, Arguments& arguments, const OperationRef& operation) {
  const bool finds_boxes = operation->learns_from == MarkSort::boxes;
  if (operation->tracks_points) {
    flags.path("CLIP", arguments.input, "The clip", required);
    flags.path("-o,--output", arguments.output, "Where the tracks go", required);
    flags.points(required);
    flags.reading();
    flags.number("--from", arguments.first_frame, 0, Flags::no_limit, "Leave out the frames before this one");
    flags.number("--frames", arguments.frames, 1, Flags::no_limit,
                 "Track only the first N frames of the clip");
    flags.track_outputs();
  } else {
    const bool has_rows = Parameters(operation).gives_descriptor();
    flags.path("IN", arguments.input,
               has_rows ? "A picture, a clip, a folder, or - for a list of paths on standard input"
                        : "A picture, a clip, or a folder of frames",
               required);
    flags.path(
        "-o,--output", arguments.output,
        std::string(".png or .jpg for the picture, .npy for the values, .avi or .mp4 for every frame") +
            (has_rows      ? ", .csv for a row per image"
             : finds_boxes ? ", .csv for the boxes"
                           : ""),
        required);
    if (has_rows)
      flags.path("--memory-log", arguments.memory_log,
                 "With rows: also write the GPU's memory around each allocation");
    if (has_rows && Parameters(operation).result_kind()->csv_content() == CsvContent::table)
      flags.toggle("--rows", arguments.rows,
                   "Write a row for each picture, as for a folder of labelled folders");
    if (operation->learns_from == MarkSort::strokes) flags.scribbles();
    flags.picture();
    flags.cuda_block();
  }
  flags.variant("the fastest on the CPU, or on the GPU where that repays its start");
  // A detector is trained by a command of its own.
  flags.fields_of({&operation, 1}, finds_boxes ? +[](const Field& field) { return !field.trains; } : nullptr);
}

void add_train_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("EXAMPLES", arguments.input,
             "A CSV of filename,x,y,width,height, or a folder of labelled folders", required);
  flags.path("-o,--output", arguments.output, "The model, as .ksmodel", required);
  flags.path("--report", arguments.report,
             "Also write a CSV: precision and recall on the boxes, or each picture's cross-validated class");
  flags.real("--radius", arguments.radius, RowSettings::least_radius, RowSettings::max_radius,
             "The radius of a classifier's LBP. Default: 1.");
  flags.threads();
  flags.fields_of({&arguments.operations->find("detect"), 1},
                  [](const Field& field) { return field.trains; });
}

void add_classify_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("IN", arguments.input, "A picture or a folder", required);
  flags.path("-o,--output", arguments.output, "The labels, as CSV", required);
  flags.text("--model", "FILE", "From 'kernelscope train' on labelled folders",
             [&](const std::string& file) { arguments.fields.emplace_back("model", file); });
}

void add_run_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("WORKSPACE", arguments.workspace, "A .kscope file", required);
  flags.path("-o,--output", arguments.output,
             "As for the command of the last stage, or a folder for a folder of pictures", required);
  flags.path("--input", arguments.input, "Another picture, clip or folder, in place of the workspace's own");
  flags.selection();
  flags.toggle("--values", arguments.values_only, "Fill a folder with .npy files, not with .png");
  flags.toggle("--rows", arguments.rows, "With LBP: write a row for each picture");
  flags.variant("the workspace's, if that can run, or else as for its last stage");
  flags.points();
  flags.track_outputs();
}

void add_kernel_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("FILE", arguments.kernel, "A .cu file of device code", required);
  flags.path("IN", arguments.input, "A picture or a clip. Default: a bundled sample.");
  flags.path("-o,--output", arguments.output, ".png or .jpg for the picture, .npy for the values");
  flags.repeated_text(
      "--set", "NAME=VALUE", "A slider's value. May be repeated.", [&](const std::string& value) {
        const std::size_t sign = value.find('=');
        if (sign == std::string::npos)
          throw UsageError(fmt::format("--set must be NAME=VALUE, such as size=5, not '{}'", value));
        arguments.fields.emplace_back(value.substr(0, sign), value.substr(sign + 1));
      });
  flags.one_of("--on", {"simulator", "gpu"}, "gpu also runs and times it there, after the simulator",
               [&](int index) { arguments.on_gpu = index == 1; });
  flags.text("--image-size", "WxH", "Tile or cut the picture to this size, such as an awkward 131x77",
             [&](const std::string& value) {
               arguments.image_sizes = {checked_size("--image-size", value, {1, 1}, max_side)};
             });
  flags.picture();
  flags.threads();
  flags.json();
}

void add_grade_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("EXERCISE", arguments.exercise,
             "A .ksexercise file, or the name of a bundled one, such as tiling", required);
  flags.path("FOLDER", arguments.input, "Every .cu file in and below it is an answer", required);
  flags.path("-o,--output", arguments.output, "The marks, as CSV", required);
  flags.threads();
}

void add_check_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("IN", arguments.input, "A picture or a clip. Default: the bundled samples.");
  flags.variant("all that can run");
  flags.cuda_block();
  flags.any_operation();
}

void add_bench_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("IN", arguments.input,
             "A picture or a clip. Default: a tiled photo, from 224x224 to 8192x8192 px.");
  flags.variant("all that can run");
  flags.cuda_block();
  flags.json();
  flags.repeated_text(
      "--image-size", "WxH", "Tile the picture to this size. May be repeated.",
      [&](const std::string& value) {
        arguments.image_sizes.push_back(checked_size("--image-size", value, {1, 1}, max_side));
      });
  flags.toggle("--rgb", arguments.rgb_only, "Leave out the grey tiling where there is an RGB one");
  flags.toggle("--warm", arguments.warm_only, "Leave out the cold cache, which halves the wait");
  flags.toggle("--window", arguments.time_window, "Time the window itself instead. Needs a display.");
  flags.display();
  flags.any_operation();
}

void add_info_flags(const CommandFlags& flags, Arguments& arguments) {
  flags.path("FILE", arguments.input, "A picture or a clip");
  flags.reading();
  flags.json();
}

struct CommandEntry {
  Command command;
  std::string name;
  std::string help;
  std::function<void(const CommandFlags&, Arguments&)> add_flags;
};

std::vector<CommandEntry> commands_with(const Registry& operations) {
  std::vector<CommandEntry> commands;
  for (const OperationRef& operation : operations.all())
    commands.push_back({operation->tracks_points ? Command::track : Command::process, operation->name,
                        operation->summary, [operation](const CommandFlags& flags, Arguments& arguments) {
                          add_operation_flags(flags, arguments, operation);
                        }});
  commands.insert(
      commands.end(),
      {{Command::train, "train", "Train a detector on boxes, or a classifier on labelled folders.",
        add_train_flags},
       {Command::classify, "classify", "Give pictures the labels that a classifier has learned.",
        add_classify_flags},
       {Command::run, "run", "Compute a workspace's chain, with no window.", add_run_flags},
       {Command::kernel, "kernel", "Run a CUDA kernel of your own, and tell what is wrong or slow in it.",
        add_kernel_flags},
       {Command::grade, "grade", "Mark a folder of answers to an exercise.", add_grade_flags},
       {Command::check, "check", "Compare every variant's result with cpu-serial's.", add_check_flags},
       {Command::bench, "bench", "Time the variants.", add_bench_flags},
       {Command::info, "info", "Describe a file, or this machine.", add_info_flags}});
  return commands;
}

}  // namespace

std::optional<Arguments> parse_command_line(const std::vector<std::string>& words,
                                            const Registry& operations) {
  Arguments arguments;
  arguments.operations = &operations;
  const CommandFlags program(
      {"kernelscope", "See image kernels work. With no command, this opens the window.",
       "KernelScope " KS_VERSION},
      arguments);
  for (const CommandEntry& entry : commands_with(operations)) {
    const Flags flags = program.command(entry.name, entry.help, [&arguments, entry] {
      arguments.command = entry.command;
      if (entry.command == Command::process || entry.command == Command::track)
        arguments.operation = entry.name;
    });
    // Setting up every command's flags would slow each start.
    if (std::ranges::count(words, entry.name) > 0) entry.add_flags({flags, arguments}, arguments);
  }

  program.path("FILE", arguments.input,
               "A picture, a clip, a folder, a kernel, a workspace, a lesson or an exercise. Default: a "
               "bundled sample.");
  program.path("--kernel", arguments.kernel, "A .cu file to open in the workbench, with FILE as its picture");
  program.optional_text("--camera", "[NAME]",
                        "Turn on a camera: the first, or one by its number or its device",
                        [&](const std::string& name) { arguments.camera = name; });
  program.path("--screenshot", arguments.screenshot, "Wait for the result, save the window as PNG, and exit");
  program.figure();
  program.display();
  program.cuda_block();
  program.variant("the fastest that can run");
  program.any_operation();

  if (!program.parse(words)) return std::nullopt;
  arguments.check_block_applies();
  return arguments;
}

}  // namespace ks::app

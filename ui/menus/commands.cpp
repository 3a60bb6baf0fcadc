#include "ui/menus/commands.h"

#include <fmt/core.h>

#include "ui/model/chain_edits.h"
#include "ui/panels/panels.h"
#include "ui/shell/shortcuts.h"
#include "ui/workbench/workbench.h"

namespace ks::ui {
namespace {

using Entries = std::vector<MenuEntry>;

Command by_key(const char* title, bool enabled = true, bool ticked = false) {
  return {.title = title,
          .run = shortcut(title).run,
          .enabled = enabled,
          .ticked = ticked,
          .keys = shortcut(title).keys};
}

Command doing(std::string title, const Action& action, bool enabled = true) {
  return {std::move(title), [action](Context& context) { context.actions.push_back(action); }, enabled};
}

Command browsing(std::string title, const BrowseFor& purpose, bool enabled = true) {
  return {std::move(title), [purpose](Context& context) { context.interaction.browser.requested = purpose; },
          enabled};
}

Command choosing(const Context& context, const OperationRef& operation) {
  return {.title = operation->title,
          .run = [operation](Context& same) { choose_operation(same, operation); },
          .ticked = operation == context.controls.shown().handle(),
          .help = operation->summary};
}

Command apart(Command command) {
  command.begins_group = true;
  return command;
}

// A command for each title from `first` on, whose action takes its index.
template <class Indexed>
std::vector<Command> for_each_title(const std::vector<std::string>& titles, std::size_t first = 0) {
  std::vector<Command> commands;
  for (std::size_t i = first; i < titles.size(); ++i) commands.push_back(doing(titles[i], Indexed{i}));
  return commands;
}

Entries file_entries(const Context& context) {
  const Scene& scene = context.scene;
  std::vector<Command> recent;
  for (const std::filesystem::path& path : context.controls.preferences.recent_files) {
    recent.push_back(
        doing((path.has_filename() ? path : path.parent_path()).filename().string(), OpenFiles{{path}}));
    recent.back().help = path.string();
  }
  constexpr int offered_cameras = 6;
  std::vector<Command> cameras;
  cameras.reserve(offered_cameras + 1);
  for (int number = 0; number < offered_cameras; ++number)
    cameras.push_back(doing(fmt::format("Turn on camera {}", number), TurnOnCamera{std::to_string(number)}));
  cameras.push_back(apart(doing("Turn off", Request::turn_off_camera, scene.camera.has_value())));
  Command next = doing("Next picture in the folder", StepThroughFolder{1}, scene.file && !scene.lesson);
  next.keys = "Page Down";
  return {Command{"Start page", [](Context& same) { same.controls.shows_start_page = true; }},
          apart(by_key("Open…")),
          {{.title = "Open recent", .enabled = !recent.empty()}, recent},
          by_key("Open start points…", scene.is_clip()),
          browsing("Open a result to compare…", FileKind::reference, scene.file.has_value()),
          browsing("Open saved benchmark…", FileKind::benchmark),
          next,
          {{"Camera"}, cameras},
          apart(by_key("Save workspace", scene.file.has_value())),
          by_key("Save workspace as…", scene.file.has_value()),
          apart(by_key("Quit"))};
}

Entries edit_entries(const Context& context) {
  const Scene& scene = context.scene;
  return {by_key("Undo", scene.edits.can_undo),
          by_key("Redo", scene.edits.can_redo),
          apart(by_key("Copy the pictures", scene.shown && !context.controls.shows_start_page)),
          by_key("Paste a picture"),
          by_key("Copy as command line", scene.file.has_value()),
          apart(by_key("Reset the parameters")),
          by_key("Pin as the reference")};
}

Entries view_entries(const Context& context) {
  const ViewSettings& view = context.view;
  const bool pictures = !context.controls.tracking();
  return {by_key("Fit"),
          by_key("Actual size"),
          by_key("Zoom in"),
          by_key("Zoom out"),
          apart(by_key("Wipe", pictures, view.layout == Layout::wipe)),
          by_key("Difference", pictures, view.layout == Layout::difference),
          by_key("Grid", pictures, view.grid),
          by_key("Next colour map"),
          apart(by_key("Controls", true, are_controls_shown(context))),
          by_key("Plots", true, context.shows_plots()),
          by_key("Inspector", true, view.side_panel == SidePanel::inspector),
          by_key("Schedule", true, view.side_panel == SidePanel::schedule),
          apart(by_key("Projector", true, context.interaction.projector)),
          by_key("Light theme", true, context.controls.preferences.light),
          by_key("Larger type"),
          by_key("Smaller type")};
}

Entries sample_entries(const Context& context) {
  const Scene& scene = context.scene;
  Entries entries;
  for (std::size_t i = 0; i < scene.samples.size(); ++i)
    entries.emplace_back(doing(scene.samples[i], OpenSample{i})).picture =
        scene.assets / scene.sample_files[i];
  const std::vector<std::string>& shapes = scene.operations.find("pattern")->field("shape").choices;
  for (int i = 0; i < std::ssize(shapes); ++i) {
    entries.emplace_back(
        Command{.title = fmt::format("Pattern: {}", shapes[i]),
                .run = [i](Context& same) { show_pattern(same.controls, same.scene.operations, i); },
                .enabled = scene.file.has_value(),
                .begins_group = i == 0});
  }
  return entries;
}

Entries kernel_entries(const Context& context) {
  const Scene& scene = context.scene;
  const bool edits = context.controls.edits_kernel();
  Entries entries{
      doing(scene.kernels.front(), CopyKernel{0}),
      {{"Edit a copy of"}, for_each_title<CopyKernel>(scene.kernels, 1)},
      browsing("Open a kernel…", FileKind::kernel),
      Command{"Save the kernel", save_kernel, edits},
      browsing("Save the kernel as…", SaveKernelAs{context.controls.current().operation().title}, edits),
      {apart({"Exercises"}), for_each_title<OpenExercise>(scene.exercises)},
      browsing("Open an exercise…", FileKind::exercise)};
  bool is_first = true;
  for (const OperationRef& operation : scene.operations.all()) {
    if (operation->kernel_file)
      entries.emplace_back(choosing(context, operation)).begins_group = std::exchange(is_first, false);
  }
  return entries;
}

Entries export_entries(const Context& context) {
  const Scene& scene = context.scene;
  Entries entries{by_key("Figure…", scene.shown && !scene.exporting && !context.controls.shows_start_page)};
  for (const ExportChoice& choice : export_choices()) {
    if (!choice.applies(scene)) continue;
    Command& command = entries.emplace_back(
        browsing(fmt::format("{}…", choice.title), choice.kind, choice.ready(scene) && !scene.exporting));
    command.begins_group = choice.kind == ExportKind::picture || choice.kind == ExportKind::runs ||
                           choice.kind == ExportKind::start_points;
    if (choice.kind == ExportKind::descriptors)
      command.help =
          "A row for each picture of the folder that is open. File > Open has a button for folders.";
  }
  return entries;
}

Entries help_entries(const Context& /*context*/) {
  return {by_key("Search the commands"), by_key("Keys and mouse")};
}

enum class Family : std::uint8_t { filter, describe, learn, track, own };

Family family_of(const OperationRef& operation) {
  if (operation->kernel_file) return Family::own;
  if (operation->tracks_points) return Family::track;
  if (operation->learns_from != MarkSort::none) return Family::learn;
  return Parameters(operation).gives_descriptor() ? Family::describe : Family::filter;
}

}  // namespace

std::span<const Menu> menus() {
  static constexpr std::array<Menu, 8> all{{{"File", file_entries},
                                            {"Edit", edit_entries},
                                            {"View", view_entries},
                                            {"Samples", sample_entries},
                                            {"Kernels", kernel_entries},
                                            {"Lessons", lesson_entries},
                                            {"Export", export_entries},
                                            {"Help", help_entries}}};
  return all;
}

std::vector<MenuEntry> lesson_entries(const Context& context) {
  const std::optional<OpenLesson>& lesson = context.scene.lesson;
  const bool is_own = lesson && !lesson->file.empty();
  const std::vector<Command> bundled = for_each_title<StartLesson>(context.scene.lessons);
  Entries entries(bundled.begin(), bundled.end());
  const bool has_view = context.scene.file && !context.scene.camera;
  entries.insert(entries.end(), {apart(browsing("Open a lesson…", FileKind::lesson)),
                                 is_own ? doing("Add this view as a step", Request::add_step, has_view)
                                        : browsing("Add this view as a step", SaveLessonAs{true}, has_view),
                                 is_own ? doing("Edit the lesson", Request::edit_lesson)
                                        : browsing("Edit the lesson", SaveLessonAs{}, lesson && has_view),
                                 browsing("Save the lesson as…", SaveLessonAs{}, lesson && has_view)});
  return entries;
}

std::vector<MenuEntry> operation_entries(const Context& context) {
  // In the order of Family.
  std::array<std::pair<const char*, std::vector<Command>>, 5> families{
      {{"Filter", {}}, {"Describe", {}}, {"Learn", {}}, {"Track", {}}, {"Your own", {}}}};
  constexpr int last_digit = 9;
  int number = 0;
  for (const OperationRef& operation : context.scene.operations.all()) {
    if (operation->auxiliary) continue;
    Command command = choosing(context, operation);
    if (!operation->kernel_file && ++number <= last_digit) command.keys = std::to_string(number);
    families.at(static_cast<std::size_t>(family_of(operation))).second.push_back(std::move(command));
  }
  families.back().second.emplace_back(doing("Write a kernel", CopyKernel{0})).help =
      "An operation of your own, in CUDA. It runs with or without a GPU.";
  Entries entries;
  for (const auto& [title, commands] : families) entries.emplace_back(Command{title}, commands);
  return entries;
}

std::vector<MenuEntry> other_entries(const Context& context) {
  std::vector<Command> stages;
  for (const OperationRef& operation : context.scene.operations.all()) {
    stages.push_back({operation->title, [operation](Context& same) { add_stage(same.controls, operation); },
                      can_add_stage(context.controls, operation)});
  }
  std::vector<Command> variants;
  variants.reserve(context.scene.variants.choices.size());
  for (const VariantChoice& each : context.scene.variants.choices) {
    variants.push_back({each.name, [name = each.name](Context& same) { same.controls.variant = name; },
                        each.unavailable_reason.empty()});
  }
  std::vector<Command> plots;
  for (const auto& [tab, title] : offered_plots(context))
    plots.push_back({title, [tab = tab](Context& same) { open_plot(same, tab); }});
  Entries entries{{{"Add a stage"}, stages}, {{"Variant"}, variants}, {{"Plots"}, plots}};
  for (const ShortcutGroup& group : shortcut_groups()) {
    std::vector<Command> commands;
    commands.reserve(group.shortcuts.size());
    for (const Shortcut& each : group.shortcuts) commands.push_back(by_key(each.title));
    entries.emplace_back(Command{group.title}, commands);
  }
  return entries;
}

}  // namespace ks::ui

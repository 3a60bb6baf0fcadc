#include "ui/panels/file_choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "platform/file_dialog.h"
#include "platform/folders.h"

namespace ks::ui {
namespace {

namespace fs = std::filesystem;

// Whether the name ends in an extension that is not written here: "plot.svg" does, but "sigma 1.5" does not.
bool names_another_format(const Purpose& purpose, const fs::path& file) {
  constexpr std::size_t longest_usual = 5;  // with its dot
  const std::string extension = lower_case(file.extension().string());
  const bool looks_like_one =
      extension.size() > 3 && extension.size() <= longest_usual &&
      extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) == std::string::npos;
  return !suits(purpose, file) &&
         (looks_like_one || std::ranges::any_of(export_choices(), [&](const ExportChoice& other) {
            return suits({"", other.extensions, nullptr}, file);
          }));
}

void save_to(Context& context, const BrowseFor& purpose, const fs::path& path) {
  if (const auto* kind = std::get_if<ExportKind>(&purpose)) {
    context.actions.emplace_back(Export{*kind, path});
  } else if (const auto* lesson = std::get_if<SaveLessonAs>(&purpose)) {
    context.actions.emplace_back(
        SaveLesson{path.has_filename() ? path : path.parent_path(), lesson->adds_view});
  } else if (purpose == BrowseFor(SaveFigureAs{})) {
    FigureDialog& figure = context.interaction.figure;
    figure.options.as_shapes = lower_case(path.extension().string()) == ".svg";
    figure.to_draw = {figure.options, path};
  } else {
    context.actions.push_back(purpose == BrowseFor(SaveAs{}) ? Action(SaveWorkspace{path})
                                                             : Action(SaveKernel{path}));
  }
}

}  // namespace

Purpose purpose_of(const BrowseFor& what) {
  if (std::holds_alternative<SaveAs>(what)) return {"Save the workspace", ".kscope ", "work.kscope"};
  if (const auto* kernel = std::get_if<SaveKernelAs>(&what))
    return {"Save the kernel", ".cu ", kernel->name.c_str()};
  if (std::holds_alternative<SaveLessonAs>(what))
    return {"Name a new folder for the lesson", "", "My lesson"};
  if (std::holds_alternative<SaveFigureAs>(what))
    return {"Save the figure, as .png or .svg", ".png .svg ", "figure.png"};
  if (std::holds_alternative<FileForField>(what)) return {"Choose a file", "", nullptr};
  if (const auto* kind = std::get_if<ExportKind>(&what)) {
    const ExportChoice& choice = export_choice(*kind);
    return {fmt::format("Export: {}", choice.title), choice.extensions, choice.file_name};
  }
  static const std::string inputs =
      std::string(picture_files) + ".kscope .kslesson .cu .ksexercise .ksmodel ";
  switch (std::get<FileKind>(what)) {
    case FileKind::points:
      return {"Open start points", ".csv .tsv .txt .roi .zip ", nullptr};
    case FileKind::benchmark:
      return {"Open a saved benchmark", ".json ", nullptr};
    case FileKind::reference:
      return {"Open a result to compare with", ".png .npy .csv .tsv .txt .zip ", nullptr};
    case FileKind::lesson:
      return {"Open a lesson", ".kslesson ", nullptr};
    case FileKind::kernel:
      return {"Open a kernel", ".cu ", nullptr};
    case FileKind::exercise:
      return {"Open an exercise", ".ksexercise ", nullptr};
    case FileKind::second_view:
      return {"Choose the second view's workspace", ".kscope ", nullptr};
    case FileKind::model:
      return {"Open a model", ".ksmodel ", nullptr};
    case FileKind::boxes:
      return {"Open boxes to learn from", ".csv ", nullptr};
    case FileKind::scribbles:
      return {"Open scribbles", ".png .tif .tiff ", nullptr};
    case FileKind::known_boxes:
      return {"Open known boxes to measure against", ".csv ", nullptr};
    case FileKind::missing_input:
      return {"Find the workspace's picture or clip", inputs, nullptr};
    case FileKind::workspace:
    case FileKind::any:
      break;
  }
  return {"Open a picture, a clip, a kernel or a workspace", inputs, nullptr};
}

bool suits(const Purpose& purpose, const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (purpose.extensions.empty()) return true;
  return !extension.empty() && purpose.extensions.find(extension + ' ') != std::string_view::npos;
}

bool takes_folder(const BrowseFor& what) {
  return what == BrowseFor(FileKind::any) || what == BrowseFor(FileKind::missing_input);
}

fs::path folder_to_browse(const Browser& browser, const Scene& scene) {
  // Samples, and pictures from the camera or the clipboard, lie in the program's own folders.
  const auto lies_in = [&](const fs::path& folder) {
    return !folder.empty() && scene.file && scene.file->path.string().starts_with(folder.string());
  };
  if (browser.folder.empty() && scene.file && scene.controls.sample.empty() && !lies_in(scene.assets) &&
      !lies_in(platform::state_folder()))
    return scene.file->path.parent_path();
  return browser.folder;
}

std::string take_file(Context& context, fs::path path) {
  Browser& browser = context.interaction.browser;
  const Purpose purpose = purpose_of(browser.purpose);
  if (const auto* wanted = std::get_if<FileForField>(&browser.purpose)) {
    Parameters& parameters = context.controls.current();
    const Field* field = parameters.operation().find_field(wanted->field);
    if (field != nullptr && accepts(*field, path)) parameters.set(*field, path);
    return "";
  }
  if (purpose.new_name == nullptr) {
    context.actions.emplace_back(OpenFiles{{path}, std::get<FileKind>(browser.purpose)});
    return "";
  }
  if (names_another_format(purpose, path))
    return fmt::format("End the name in one of {}", trim(purpose.extensions));
  if (!suits(purpose, path)) path += fs::path(purpose.new_name).extension();
  const auto* kind = std::get_if<ExportKind>(&browser.purpose);
  std::error_code missing;
  for (const fs::path& file : kind != nullptr ? exported_files(*kind, path) : std::vector{path}) {
    const bool has_agreed = platform::has_file_dialog() && file == browser.folder / browser.typed;
    if (fs::exists(file, missing) && !has_agreed && std::exchange(browser.may_replace, path) != path)
      return fmt::format("{} exists. Save again to replace it.", file.filename().string());
  }
  save_to(context, browser.purpose, path);
  return "";
}

void use_system_dialog(Context& context) {
  Browser& browser = context.interaction.browser;
  const Purpose purpose = purpose_of(browser.purpose);
  platform::FileQuestion question{
      .title = purpose.title, .folder = browser.folder, .takes_folder = takes_folder(browser.purpose)};
  // A double click starts the program in its own folder, and then the system knows a better one.
  if (std::error_code unknown;
      question.folder.empty() && !fs::equivalent(".", platform::program_folder(), unknown))
    question.folder = ".";
  for (const std::string_view extension : split(trim(purpose.extensions), ' ')) {
    if (!extension.empty()) question.extensions.emplace_back(extension);
  }
  if (purpose.new_name != nullptr) question.new_name = purpose.new_name;
  while (const std::optional<fs::path> path = platform::ask_for_file(question)) {
    question.folder = browser.folder = path->parent_path();
    question.new_name = browser.typed = path->filename().string();
    question.problem = take_file(context, *path);
    if (question.problem.empty()) return;
  }
}

}  // namespace ks::ui

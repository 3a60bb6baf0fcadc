#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "io/file/image_folder.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/file/text_file.h"
#include "io/learning/boxes_file.h"
#include "io/workspace/lesson_file.h"
#include "io/workspace/setup.h"
#include "io/workspace/workspace_file.h"
#include "platform/paths.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

bool lies_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

void copy_bytes(const fs::path& from, OutputFile& to) {
  constexpr std::size_t piece = 1 << 20;
  const std::shared_ptr<const InputFile> file = open_shared(from);
  for (std::int64_t offset = 0; offset < file->size(); offset += piece)
    to.write(naming_file(from, [&] { return file->bytes(offset, piece); }));
}

bool is_written_by_hand(const fs::path& file) {
  if (!fs::exists(file)) return false;
  const std::string text = naming_file(file, [&] { return read_small_file(file); });
  const auto json = nlohmann::ordered_json::parse(text, nullptr, /*allow_exceptions=*/false);
  return json.is_discarded() || json.dump(2) + '\n' != text;
}

// Leaves out what the step does not show, so that no other picture of the author's is handed out.
Workspace shown_part_of(Workspace setup) {
  const auto learns = [](const Stage& stage) {
    return stage.parameters.operation().learns_from != MarkSort::none;
  };
  if (std::ranges::none_of(setup.document.chain, learns)) {
    setup.document.examples.clear();
    setup.document.known_boxes.clear();
  }
  if (setup.view.plot_tab != PlotTab::classify) setup.folder.clear();
  return setup;
}

nlohmann::ordered_json json_of_step(const LessonStep& step, const Destination& to) {
  nlohmann::ordered_json json{{"title", step.title}, {"text", step.text}};
  if (!step.points_at.empty()) json["points_at"] = step.points_at;
  if (const std::optional<LessonQuestion>& question = step.question) {
    nlohmann::ordered_json& saved =
        json["question"] = {{"text", question->text}, {"answer", question->answer}};
    if (!question->choices.empty()) saved["choices"] = question->choices;
    if (question->tolerance > 0) saved["tolerance"] = question->tolerance;
    if (!question->explanation.empty()) saved["explanation"] = question->explanation;
  }
  if (!step.points.empty()) json["points"] = json_of(step.points, to);
  if (step.plays) json["play"] = true;
  if (step.compares) json["compare"] = comparison_names.at(static_cast<std::size_t>(*step.compares));
  add_setup(json, shown_part_of(step.setup), to);
  return json;
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): a table of boxes names pictures, which name nothing
void LessonWriter::copy(const fs::path& from, const fs::path& to) {
  OutputPlan plan({});
  if (fs::is_directory(from)) {
    for (const std::string& name : images_below(from)) copy_bytes(from / name, plan.open_next(to / name));
  } else if (holds_boxes(from)) {
    Examples boxes = read_boxes(from);
    for (MarkedPicture& picture : boxes) picture.file = copy_of(picture.file);
    write_boxes(plan.open_next(to), boxes);
  } else {
    copy_bytes(from, plan.open_next(to));
  }
  plan.commit();
}

// NOLINTNEXTLINE(misc-no-recursion): see `copy`
fs::path LessonWriter::copy_of(const fs::path& file) {
  fs::path original = platform::resolved(file);
  if (!original.has_filename()) original = original.parent_path();
  if (lies_within(original, folder_of(file_))) return original;
  const FileStamp stamp = stamp_of(original);
  for (const auto& [known, copy] : copies_) {
    if (known == original && (stamp == copy.original || !stamp.identity)) return copy.path;
    // Only the pictures of a folder have been copied with it.
    if (fs::path inside = copy.path / original.lexically_relative(known);
        known != original && lies_within(original, known) && fs::exists(inside))
      return inside;
  }
  const fs::path folder = folder_of(file_) / "files";
  fs::path path = folder / original.filename();
  for (int number = 2; fs::exists(path); ++number)
    path = folder / fmt::format("{}-{}", number, original.filename().string());
  make_folder(folder);
  copy(original, path);
  copies_[original] = {path, stamp};
  return path;
}

Lesson LessonWriter::write(const Lesson& lesson, const Registry& operations) {
  make_folder(platform::absolute(file_).parent_path());
  const Destination to{folder_of(file_), [this](const fs::path& file) { return copy_of(file); }};
  nlohmann::ordered_json json{{"format_version", workspace_version}, {"title", lesson.title}};
  for (const LessonStep& step : lesson.steps) json["steps"].push_back(json_of_step(step, to));
  const std::string text = json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
  Lesson saved;
  try {
    saved = parse_lesson(text, to.folder, operations);
  } catch (const Error& error) {
    throw Error(fmt::format("{} would not open again: {}", file_.string(), error.what()));
  }
  OutputPlan plan({});
  if (const fs::path backup = file_.string() + ".bak"; is_written_by_hand(file_))
    copy_bytes(file_, plan.open(backup));
  plan.open(file_).write(text);
  plan.commit();
  return saved;
}

}  // namespace ks::io

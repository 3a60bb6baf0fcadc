#include "app/session/file_opener.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "io/workspace/assets.h"

namespace ks::app {

void FileOpener::open(const FilesToOpen& files, const Then& then) {
  pending_ = pending_.joined_by(files);
  const auto opened = std::make_shared<OpenedFiles>();
  start_reading([opened, all = pending_, current = input_.file(), operations = editor_.operations()](
                    const std::stop_token& stop) { *opened = open_files(all, current, operations, stop); },
                [this, opened, then] {
                  opened->source_is_missing ? ask_for_input(opened->asked, then)
                                            : use_unless_work_is_lost(opened, then);
                });
}

void FileOpener::use_unless_work_is_lost(const std::shared_ptr<const OpenedFiles>& opened, const Then& then) {
  const auto use = [this, opened, then] {
    take_in_(*opened);
    const std::string unused =
        opened->points ? opened->points->unused_constants(editor_.controls().shown()) : "";
    if (!unused.empty() && !prompts_.notice()) prompts_.tell({"Start points: " + unused, false});
    if (then) then();
  };
  const bool replaces_all = (opened->asked.setup && !opened->asked.keeps_kernel_edits) || opened->lesson;
  const bool loses_work = replaces_all ? autosave_.state().unsaved
                                       : (opened->source || opened->points || opened->asked.setup) &&
                                             autosave_.has_unsaved_points();
  if (!loses_work) {
    use();
    return;
  }
  editor_.controls().playing = false;
  prompts_.ask_to_save(editor_.controls().input, "opening " + opened->asked.name(), use);
}

void FileOpener::open_sample(const ui::OpenSample& wanted) {
  const io::Sample& sample = io::samples()[wanted.index];
  open({.source = io::asset(sample.file),
        .points = sample.points.empty() ? std::filesystem::path() : io::asset(sample.points)},
       [this, wanted, operation = editor_.operations().find(sample.operation)] {
         ui::Controls& controls = editor_.controls();
         if (const std::optional<ui::OpenedFile>& file = input_.file(); file && wanted.with_operation) {
           controls.showcase(operation, file->info.size);
           controls.playing = file->info.frames > 1;
         }
         if (wanted.with_operation || (controls.tracking() && !operation->tracks_points) ||
             operation->learns_from != MarkSort::none)
           controls.end_with(operation);
       });
}

void FileOpener::step_through_folder(int places) {
  const std::optional<ui::OpenedFile>& file = input_.file();
  if (!file) return;
  std::error_code missing;
  if (std::filesystem::is_directory(file->path, missing)) {
    editor_.controls().frame += places;
    return;
  }
  // Steps that come quicker than the pictures open add up.
  open({.source = file->path,
        .folder = file->folder,
        .step = pending_.step.value_or(failed_steps_) + places,
        .listing = input_.listing()},
       [this, viewport = editor_.controls().view.viewport] { editor_.controls().view.viewport = viewport; });
}

void FileOpener::open_from_data_set(const std::filesystem::path& picture) {
  if (const std::optional<ui::OpenedFile>& file = input_.file())
    open({.source = picture, .folder = file->data_set, .listing = input_.listing()});
}

void FileOpener::open_series(int index) {
  if (const std::optional<ui::OpenedFile>& file = input_.file())
    open({.source = file->path,
          .folder = file->folder,
          .reading = {.selection = {.series = index}},
          .listing = input_.listing()});
}

void FileOpener::cancel() {
  job_.cancel();
  opening_.clear();
  pending_ = {};
}

void FileOpener::read_in_background(const std::filesystem::path& file,
                                    std::function<void(const std::stop_token&)> read, Then use) {
  pending_ = {.source = file};
  start_reading(std::move(read), std::move(use));
}

void FileOpener::start_reading(std::function<void(const std::stop_token&)> read, Then use) {
  opening_ = pending_.step ? "the next picture" : pending_.name();
  job_.start([read = std::move(read)](const Job::Progress& progress) { read(progress.stop); },
             [this, use = std::move(use)](const std::string& failure) {
               opening_.clear();
               // The next step goes on from a picture that cannot be read, unless the folder has ended.
               failed_steps_ =
                   failure.empty() || failure.starts_with(no_further_picture) ? 0 : pending_.step.value_or(0);
               pending_ = {};
               failure.empty() ? prompts_.reporting_errors(use) : prompts_.tell({failure});
             });
}

void FileOpener::ask_for_input(const FilesToOpen& files, Then then) {
  prompts_.ask(
      {ui::Question::Kind::missing_input,
       fmt::format("This work was done on {}, which is not there. Where is it now?", files.source.string())},
      {.use_file = [this, files, then = std::move(then)](const std::filesystem::path& found) {
        FilesToOpen again = files;
        again.source = found;
        open(again, then);
      }});
}

}  // namespace ks::app

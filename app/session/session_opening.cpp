// How the session has files, workspaces and lessons read in the background, and what it asks first.
#include <fmt/format.h>

#include "app/session/session.h"
#include "io/workspace/assets.h"

namespace ks::app {

void Session::start(StartupRequest startup) {
  if (startup.cuda_has_started) gpu_watch_.note_cuda_started();
  const auto override_controls = [this, set = std::move(startup.override_controls)] {
    if (set) set(scene_.controls);
    keeper_.note_saved(scene_.workspace);
  };
  if (startup.files.source_is_missing) {
    ask_for_input(startup.files.asked, override_controls);
  } else {
    take_in(std::move(startup.files));
    override_controls();
    history_ = {};
    reporting_errors([this] { offer_recovery(); });
  }
  sync_controls();
}

void Session::start_later(const std::filesystem::path& file,
                          std::function<StartupRequest(const std::stop_token&)> prepare) {
  pending_ = {.source = file};
  auto startup = std::make_shared<StartupRequest>();
  open_in_background(
      [startup, prepare = std::move(prepare)](const std::stop_token& stop) { *startup = prepare(stop); },
      [this, startup] { start(std::move(*startup)); });
}

void Session::adopt(OpenedFiles files) {
  take_in(std::move(files));
  sync_controls();
}

void Session::open(const FilesToOpen& files, std::function<void()> then) {
  pending_ = pending_.joined_by(files);
  auto opened = std::make_shared<OpenedFiles>();
  const auto take = [this, opened, then] {
    const std::optional<io::StartPoints> points = opened->points;
    take_in(std::move(*opened));
    const std::string unused = points ? points->unused_constants(scene_.controls.shown()) : "";
    if (!unused.empty() && !scene_.notice) scene_.notice = {"Start points: " + unused, false};
    if (then) then();
  };
  open_in_background([opened, all = pending_, current = scene_.file](
                         const std::stop_token& stop) { *opened = open_files(all, current, stop); },
                     [this, opened, take, then = std::move(then)] {
                       if (opened->source_is_missing) {
                         ask_for_input(opened->asked, then);
                         return;
                       }
                       const bool replaces_all = opened->asked.setup || opened->lesson;
                       const bool loses_work =
                           replaces_all ? scene_.unsaved
                                        : (opened->source || opened->points) && keeper_.has_unsaved_points();
                       unless_it_loses_work(loses_work, "opening " + opened->asked.name(), take);
                     });
}

void Session::open_in_background(std::function<void(const std::stop_token&)> read,
                                 std::function<void()> use) {
  scene_.opening = pending_.name();
  opening_.start([read = std::move(read)](const Job::Progress& progress) { read(progress.stop); },
                 [this, use = std::move(use)](const std::string& failure) {
                   scene_.opening.clear();
                   pending_ = {};
                   reporting_errors([&] { failure.empty() ? use() : throw Error(failure); });
                 });
}

void Session::ask_for_input(const FilesToOpen& files, std::function<void()> then) {
  scene_.question = {
      ui::Question::Kind::missing_input,
      fmt::format("This work was done on {}, which is not there. Where is it now?", files.source.string())};
  with_input_ = [this, files, then = std::move(then)](const std::filesystem::path& input) {
    FilesToOpen again = files;
    again.source = input;
    open(again, then);
  };
}

void Session::handle(const ui::OpenFiles& action) {
  if (action.kind != ui::FileKind::missing_input) {
    open(sort_by_kind(action));
  } else if (const auto go_on = std::exchange(with_input_, nullptr)) {
    scene_.question.reset();
    go_on(action.paths.at(0));
  }
}

void Session::handle(const ui::OpenSample& action) {
  const io::Sample& sample = io::samples()[action.index];
  open({.source = io::asset(sample.file),
        .points = sample.points.empty() ? std::filesystem::path() : io::asset(sample.points)},
       [this, &operation = find_operation(sample.operation)] {
         ui::Controls& controls = scene_.controls;
         if (controls.tracking() && !operation.tracks_points) controls.end_with(operation);
       });
}

void Session::handle(const ui::StepThroughFolder& action) {
  if (!scene_.file) return;
  std::error_code missing;
  if (std::filesystem::is_directory(scene_.file->path, missing)) {
    scene_.controls.frame += action.by;
    return;
  }
  const std::filesystem::path& from = pending_.source.empty() ? scene_.file->path : pending_.source;
  open({.source = neighbour_in_folder(from, scene_.file->folder, action.by), .folder = scene_.file->folder},
       [this, viewport = scene_.controls.view.viewport] { scene_.controls.view.viewport = viewport; });
}

void Session::handle(const ui::StartLesson& action) {
  open({.lesson = io::asset(io::bundled_lessons()[action.index].file)});
}

void Session::handle(const ui::GoToStep& action) {
  if (!scene_.lesson) return;
  const Lesson& lesson = scene_.lesson->lesson;
  if (action.step < 0 || action.step >= std::ssize(lesson.steps)) {
    scene_.lesson.reset();
    if (!keeper_.has_unsaved_points()) keeper_.note_saved({});
    return;
  }
  const LessonStep& step = lesson.steps[action.step];
  open({.points = step.points, .setup = step.setup, .is_lesson_step = true},
       [this, number = action.step, plays = step.plays, compares = step.compares] {
         if (scene_.lesson) scene_.lesson->step = number;
         scene_.controls.playing = plays && scene_.is_clip();
         sync_controls();
         if (compares) handle(*compares);
       });
}

}  // namespace ks::app

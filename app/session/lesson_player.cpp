#include "app/session/lesson_player.h"

#include <fmt/core.h>

#include "app/session/jobs/file_watch.h"
#include "io/workspace/assets.h"
#include "io/workspace/lesson_file.h"

namespace ks::app {

// The saving and the watching take turns with it.
struct LessonPlayer::File {
  File(const std::filesystem::path& file, std::optional<std::size_t> content)
      : path(file), writer(file), hash(content) {}

  Lesson write(const Lesson& lesson, const Registry& operations) {
    const std::scoped_lock lock(mutex);
    if (const std::optional<std::size_t> now = io::content_hash(path); now && now != hash)
      throw Error(fmt::format("{} has been changed by another program", path.string()));
    Lesson saved = writer.write(lesson, operations);
    hash = io::content_hash(path);
    return saved;
  }

  // Nothing unless another program has written it.
  std::optional<std::size_t> foreign_hash() {
    const std::scoped_lock lock(mutex);
    const std::optional<std::size_t> now = io::content_hash(path);
    return now == hash ? std::nullopt : now;
  }

  void adopt(std::size_t content) {
    const std::scoped_lock lock(mutex);
    hash = content;
  }

  const std::filesystem::path path;
  std::mutex mutex;
  io::LessonWriter writer;
  std::optional<std::size_t> hash;  // of the content that was last read or written
};

bool LessonPlayer::shows_step() const {
  if (!lesson_ || !autosave_.state().workspace.empty()) return false;
  return !lesson_->is_edited || editor_.controls().document.examples == marks_of_step_;
}

void LessonPlayer::open_bundled(std::size_t index) {
  opener_.open({.lesson = io::asset(io::bundled_lessons()[index].file)});
}

void LessonPlayer::start(Lesson lesson, const std::filesystem::path& file, std::optional<std::size_t> hash) {
  unless_edits_are_lost([this, lesson = std::move(lesson), file, hash] {
    close();
    lesson_ = {lesson};
    std::error_code missing;
    if (!std::filesystem::equivalent(file.parent_path(), io::assets_folder() / "lessons", missing))
      use_file(file, hash);
    autosave_.note_saved({});
    go_to(0);
  });
}

void LessonPlayer::use_file(const std::filesystem::path& path, std::optional<std::size_t> hash) {
  if (lesson_) lesson_->file = path;
  file_ = std::make_shared<File>(path, hash);
  watching_.start(
      [this, file = file_, operations = editor_.operations()](const Job::Progress& progress) {
        for (std::vector<io::FileStamp> known(1);;) {
          known = await_rewrite({&file->path, 1}, known, progress.stop);
          try {
            if (const std::optional<std::size_t> content = file->foreign_hash())
              progress.post([this, content = *content, lesson = io::read_lesson(file->path, operations)] {
                reload(lesson, content);
              });
          } catch (const std::exception& error) {
            progress.post([this, problem = std::string(message_of(error))] {
              prompts_.tell({"The lesson stays as it was. " + problem});
            });
          }
        }
      },
      [](const std::string& /*failure*/) {});  // it ends only when it is stopped
}

void LessonPlayer::reload(Lesson lesson, std::size_t hash) {
  if (!lesson_) return;
  if (lesson_->is_saving || lesson_->is_unsaved) {
    prompts_.tell(
        {fmt::format("{} has been changed both here and by another program. Save the lesson under another "
                     "name to keep both, or open it again to take theirs.",
                     lesson_->file.filename().string())});
    return;
  }
  file_->adopt(hash);
  const std::size_t step = std::min(lesson_->step, lesson.steps.size() - 1);
  const bool sets_up = lesson.steps[step].setup != lesson_->lesson.steps[lesson_->step].setup ||
                       lesson.steps[step].points != lesson_->lesson.steps[lesson_->step].points;
  lesson_->lesson = std::move(lesson);
  lesson_->step = step;
  lesson_->visit = ++visits_;
  prompts_.confirm(lesson_->file.filename().string() + " has been read again");
  if (sets_up) go_to(static_cast<int>(step));
}

void LessonPlayer::go_to(int step) {
  if (!lesson_) return;
  const std::vector<LessonStep>& steps = lesson_->lesson.steps;
  if (step < 0 || step >= std::ssize(steps)) {
    unless_edits_are_lost([this] {
      close();
      if (!autosave_.has_unsaved_points()) autosave_.note_saved({});
    });
    return;
  }
  opener_.open({.points = steps[step].points,
                .setup = steps[step].setup,
                .is_lesson_step = true,
                .keeps_kernel_edits = !lesson_->is_edited},
               [this, step, content = steps[step]] {
                 if (lesson_ && step < std::ssize(lesson_->lesson.steps)) {
                   lesson_->step = step;
                   lesson_->visit = ++visits_;
                 }
                 marks_of_step_ = editor_.controls().document.examples;
                 on_step_(content);
               });
}

void LessonPlayer::give_way() {
  if (lesson_ && !lesson_->is_edited && !lesson_->is_saving && !lesson_->is_unsaved) close();
}

void LessonPlayer::close() {
  watching_.cancel();
  lesson_.reset();
  file_.reset();
}

void LessonPlayer::unless_edits_are_lost(const std::function<void()>& go_on) {
  if (is_saving()) {
    after_saving_ = go_on;
  } else if (lesson_ && lesson_->is_unsaved) {
    prompts_.ask({ui::Question::Kind::unsaved_lesson, "The lesson's last changes are not saved."},
                 {.go_on = go_on});
  } else {
    go_on();
  }
}

void LessonPlayer::set_edited(bool edited) {
  if (lesson_) lesson_->is_edited = edited && file_;
}

void LessonPlayer::edit(const ui::EditLesson& action) {
  if (!lesson_ || !file_ || action.step >= action.lesson.steps.size()) return;
  lesson_->lesson = action.lesson;
  lesson_->step = action.step;
  save();
  if (action.sets_up) go_to(static_cast<int>(action.step));
}

void LessonPlayer::take_view(const LessonStep& shown, bool adds) {
  if (!lesson_ || !file_) return;
  std::vector<LessonStep>& steps = lesson_->lesson.steps;
  if (adds && steps.size() == max_lesson_steps)
    throw Error(fmt::format("a lesson has at most {} steps", max_lesson_steps));
  if (adds) steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(++lesson_->step), shown);
  LessonStep& step = steps[lesson_->step];
  step.setup = shown.setup;
  step.points.clear();
  step.plays = shown.plays;
  step.compares = shown.compares;
  marks_of_step_ = shown.setup.document.examples;
  lesson_->is_edited = true;
  lesson_->visit = ++visits_;
  autosave_.note_saved({});
  save();
}

void LessonPlayer::save_as(const ui::SaveLesson& action, const LessonStep& shown) {
  const std::filesystem::path file =
      action.folder / (action.folder.filename().string() + std::string(io::lesson_extension));
  if (std::error_code missing; std::filesystem::exists(file, missing))
    throw Error(fmt::format("{} exists; open it, or choose another name", file.string()));
  const bool is_new = !lesson_;
  if (is_new) lesson_ = ui::OpenLesson{{action.folder.filename().string(), {shown}}};
  use_file(file, std::nullopt);
  set_edited(true);
  is_new || action.adds_view ? take_view(shown, !is_new) : save();
}

void LessonPlayer::save() {
  if (!lesson_) return;
  lesson_->is_saving = true;
  const auto saved = std::make_shared<Lesson>();
  saving_.start([saved, file = file_, lesson = lesson_->lesson, operations = editor_.operations()](
                    const Job::Progress& /*progress*/) { *saved = file->write(lesson, operations); },
                [this, saved](const std::string& failure) {
                  if (!lesson_) return;
                  lesson_->is_saving = false;
                  lesson_->is_unsaved = !failure.empty();
                  // From now on the steps name the folder's copies, whatever becomes of the originals.
                  if (failure.empty()) lesson_->lesson = *saved;
                  if (!failure.empty()) prompts_.tell({"The lesson is not saved: " + failure});
                  if (after_saving_) unless_edits_are_lost(std::exchange(after_saving_, nullptr));
                });
}

}  // namespace ks::app

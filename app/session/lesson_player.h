#pragma once

#include "app/session/file_opener.h"

namespace ks::app {

// The lesson that is open: the way from one of its steps to another, and its file, which follows every edit
// and is followed when another program changes it.
class LessonPlayer {
 public:
  // Called once a step's setup is the user's present work.
  using OnStep = std::function<void(const LessonStep&)>;

  LessonPlayer(UiQueue& queue, Prompts& prompts, const Editor& editor, FileOpener& opener, Autosave& autosave,
               OnStep on_step)
      : prompts_(prompts),
        editor_(editor),
        opener_(opener),
        autosave_(autosave),
        on_step_(std::move(on_step)),
        saving_(queue),
        watching_(queue) {}

  const std::optional<ui::OpenLesson>& lesson() const { return lesson_; }
  // Whether the window shows a step to play with, and no work of the user's own.
  bool shows_step() const;
  bool is_saving() const { return lesson_ && lesson_->is_saving; }

  void open_bundled(std::size_t index);
  // `hash` is the file's io::content_hash from before it was read.
  void start(Lesson lesson, const std::filesystem::path& file, std::optional<std::size_t> hash);
  // Goes to a step. A step outside the lesson ends the lesson, and leaves the last setup as it is.
  void go_to(int step);
  // Closes the lesson when other work has taken its place, unless that work may become a step.
  void give_way();

  void set_edited(bool edited);
  void edit(const ui::EditLesson& action);
  // Puts the view of `shown` after the present step, or in place of that step's own.
  void take_view(const LessonStep& shown, bool adds);
  // Without an open lesson, `shown` is the new one's first step.
  void save_as(const ui::SaveLesson& action, const LessonStep& shown);
  // Runs `go_on` at once, unless edits would be lost that could not be saved; then it asks first.
  void unless_edits_are_lost(const std::function<void()>& go_on);

 private:
  struct File;

  void use_file(const std::filesystem::path& path, std::optional<std::size_t> hash);
  void save();
  void reload(Lesson lesson, std::size_t hash);
  void close();

  Prompts& prompts_;
  const Editor& editor_;
  FileOpener& opener_;
  Autosave& autosave_;
  OnStep on_step_;
  std::optional<ui::OpenLesson> lesson_;
  std::shared_ptr<File> file_;
  std::function<void()> after_saving_;
  Examples marks_of_step_;  // when it was set up or taken
  int visits_ = 0;
  Job saving_;
  Job watching_;
};

}  // namespace ks::app

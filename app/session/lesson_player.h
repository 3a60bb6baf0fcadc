#pragma once

#include "app/session/file_opener.h"

namespace ks::app {

// The lesson that is open, and the way from one of its steps to another.
class LessonPlayer {
 public:
  // Called once a step's setup is the user's present work.
  using OnStep = std::function<void(const LessonStep&)>;

  LessonPlayer(FileOpener& opener, Autosave& autosave, OnStep on_step)
      : opener_(opener), autosave_(autosave), on_step_(std::move(on_step)) {}

  const std::optional<ui::OpenLesson>& lesson() const { return lesson_; }

  void open_bundled(std::size_t index);
  void start(Lesson lesson);
  // Goes to a step. A step outside the lesson ends the lesson, and leaves the last setup as it is.
  void go_to(int step);
  // Closes the lesson when other work has taken its place.
  void close() { lesson_.reset(); }

 private:
  FileOpener& opener_;
  Autosave& autosave_;
  OnStep on_step_;
  std::optional<ui::OpenLesson> lesson_;
};

}  // namespace ks::app

#include "app/session/lesson_player.h"

#include "io/workspace/assets.h"

namespace ks::app {

void LessonPlayer::open_bundled(std::size_t index) {
  opener_.open({.lesson = io::asset(io::bundled_lessons()[index].file)});
}

void LessonPlayer::start(Lesson lesson) {
  lesson_ = {std::move(lesson)};
  autosave_.note_saved({});
  go_to(0);
}

void LessonPlayer::go_to(int step) {
  if (!lesson_) return;
  const std::vector<LessonStep>& steps = lesson_->lesson.steps;
  if (step < 0 || step >= std::ssize(steps)) {
    close();
    if (!autosave_.has_unsaved_points()) autosave_.note_saved({});
    return;
  }
  opener_.open({.points = steps[step].points, .setup = steps[step].setup, .is_lesson_step = true},
               [this, step, content = steps[step]] {
                 if (lesson_) lesson_->step = step;
                 on_step_(content);
               });
}

}  // namespace ks::app

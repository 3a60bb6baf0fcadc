#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "ui/model/action.h"
#include "ui/model/scene.h"

namespace ks::app {

// What the window tells its user and asks: at most one notice and one question.
class Prompts {
 public:
  // What each answer to a question leads to. Cancelling leads to nothing.
  struct Replies {
    std::function<void()> go_on{};
    std::function<void()> discard{};  // set only if discarding differs from going on
    std::function<void(const std::filesystem::path&)> use_file{};
  };

  const std::optional<ui::Notice>& notice() const { return notice_; }
  const std::optional<ui::Question>& question() const { return question_; }

  void tell(ui::Notice notice) { notice_ = std::move(notice); }
  // Says that something went as asked.
  void confirm(std::string text) {
    tell({.text = std::move(text), .is_error = false, .only_confirms = true});
  }
  void dismiss_notice() { notice_.reset(); }
  // Runs `work`, and shows any exception that it throws as the notice.
  void reporting_errors(const std::function<void()>& work);

  // Asks a question, replacing any that is still open.
  void ask(ui::Question question, Replies replies);
  // Asks a question that has come up while answering another. That one is open again afterwards.
  void interrupt(ui::Question question, Replies replies);
  // Asks "Save your work on `input` before `doing`?"
  void ask_to_save(const std::filesystem::path& input, std::string_view doing, std::function<void()> go_on);
  void answer(ui::Answer answer);
  void answer_with_file(const std::filesystem::path& file);
  // Call after saving, which answers an open question whether to save.
  void note_saved();

 private:
  std::optional<ui::Notice> notice_;
  std::optional<ui::Question> question_;
  Replies replies_;
  std::optional<ui::Question> interrupted_;
  Replies interrupted_replies_;
};

}  // namespace ks::app
